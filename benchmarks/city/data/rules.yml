version: "3.1"

rules:
  - {rule: greet, steps: [intent: greet, action: utter_greet]}
  - {rule: thanks, steps: [intent: thanks, action: utter_thanks]}
  - {rule: goodbye, steps: [intent: goodbye, action: utter_goodbye]}
  - {rule: affirm, steps: [intent: affirm, action: utter_affirm]}
  - {rule: deny, steps: [intent: deny, action: utter_deny]}
  - {rule: human, steps: [intent: human, action: utter_human]}
  - {rule: chitchat, steps: [intent: chitchat, action: utter_chitchat]}
  - {rule: list_certificates, steps: [intent: list_certificates, action: utter_list_certificates]}
  - {rule: certificate_how, steps: [intent: certificate_how, action: utter_certificate_how]}
  - {rule: certificate_fee, steps: [intent: certificate_fee, action: utter_certificate_fee]}
  - {rule: certificate_documents, steps: [intent: certificate_documents, action: utter_certificate_documents]}
  - {rule: certificate_proxy, steps: [intent: certificate_proxy, action: utter_certificate_proxy]}
  - {rule: certificate_store, steps: [intent: certificate_store, action: utter_certificate_store]}
  - {rule: certificate_mail, steps: [intent: certificate_mail, action: utter_certificate_mail]}
  - {rule: list_facilities, steps: [intent: list_facilities, action: utter_list_facilities]}
  - {rule: facility_hours, steps: [intent: facility_hours, action: utter_facility_hours]}
  - {rule: facility_access, steps: [intent: facility_access, action: utter_facility_access]}
  - {rule: facility_parking, steps: [intent: facility_parking, action: utter_facility_parking]}
  - {rule: facility_book, steps: [intent: facility_book, action: utter_facility_book]}
  - {rule: facility_cancel, steps: [intent: facility_cancel, action: utter_facility_cancel]}
  - {rule: waste_sort, steps: [intent: waste_sort, action: utter_waste_sort]}
  - {rule: waste_fee, steps: [intent: waste_fee, action: utter_waste_fee]}
  - {rule: move_in, steps: [intent: move_in, action: utter_move_in]}
  - {rule: move_out, steps: [intent: move_out, action: utter_move_out]}
  - {rule: inform, steps: [intent: inform, action: utter_inform]}
  - {rule: faq, steps: [intent: faq, action: utter_faq]}
  - {rule: fallback, steps: [intent: nlu_fallback, action: utter_default]}
  - {rule: start a pickup, steps: [intent: waste_book, action: pickup_form, active_loop: pickup_form]}
  - rule: finish a pickup
    condition: [active_loop: pickup_form]
    steps: [action: pickup_form, active_loop: null, slot_was_set: [requested_slot: null], action: utter_pickup_booked]
