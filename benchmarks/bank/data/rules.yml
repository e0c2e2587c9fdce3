version: "3.1"

rules:
  - {rule: greet, steps: [intent: greet, action: utter_greet]}
  - {rule: thanks, steps: [intent: thanks, action: utter_thanks]}
  - {rule: goodbye, steps: [intent: goodbye, action: utter_goodbye]}
  - {rule: affirm, steps: [intent: affirm, action: utter_affirm]}
  - {rule: deny, steps: [intent: deny, action: utter_deny]}
  - {rule: human, steps: [intent: human, action: utter_human]}
  - {rule: chitchat, steps: [intent: chitchat, action: utter_chitchat]}
  - {rule: list_loans, steps: [intent: list_loans, action: utter_list_loans]}
  - {rule: list_savings, steps: [intent: list_savings, action: utter_list_savings]}
  - {rule: recommend, steps: [intent: recommend, action: utter_recommend]}
  - {rule: list_branches, steps: [intent: list_branches, action: utter_list_branches]}
  - {rule: about_product, steps: [intent: about_product, action: utter_about_product]}
  - {rule: ask_rate, steps: [intent: ask_rate, action: utter_ask_rate]}
  - {rule: ask_fee, steps: [intent: ask_fee, action: utter_ask_fee]}
  - {rule: ask_documents, steps: [intent: ask_documents, action: utter_ask_documents]}
  - {rule: apply, steps: [intent: apply, action: utter_apply]}
  - {rule: close, steps: [intent: close, action: utter_close]}
  - {rule: branch_hours, steps: [intent: branch_hours, action: utter_branch_hours]}
  - {rule: branch_access, steps: [intent: branch_access, action: utter_branch_access]}
  - {rule: branch_parking, steps: [intent: branch_parking, action: utter_branch_parking]}
  - {rule: inform, steps: [intent: inform, action: utter_inform]}
  - {rule: faq, steps: [intent: faq, action: utter_faq]}
  - {rule: fallback, steps: [intent: nlu_fallback, action: utter_default]}
  - {rule: start booking, steps: [intent: book, action: visit_form, active_loop: visit_form]}
  - rule: finish booking
    condition: [active_loop: visit_form]
    steps: [action: visit_form, active_loop: null, slot_was_set: [requested_slot: null], action: utter_booked]
