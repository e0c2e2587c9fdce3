version: "3.1"

rules:
  - {rule: greet, steps: [intent: greet, action: utter_greet]}
  - {rule: thanks, steps: [intent: thanks, action: utter_thanks]}
  - {rule: affirm, steps: [intent: affirm, action: utter_affirm]}
  - {rule: deny, steps: [intent: deny, action: utter_deny]}
  - {rule: out_of_scope, steps: [intent: out_of_scope, action: utter_out_of_scope]}
  - {rule: inform, steps: [intent: inform, action: utter_inform]}
  - {rule: leave_apply, steps: [intent: leave_apply, action: utter_leave_apply]}
  - {rule: leave_days, steps: [intent: leave_days, action: utter_leave_days]}
  - {rule: expense_claim, steps: [intent: expense_claim, action: utter_expense_claim]}
  - {rule: expense_limit, steps: [intent: expense_limit, action: utter_expense_limit]}
  - {rule: certificate_request, steps: [intent: certificate_request, action: utter_certificate_request]}
  - {rule: it_request, steps: [intent: it_request, action: utter_it_request]}
  - {rule: it_trouble, steps: [intent: it_trouble, action: utter_it_trouble]}
  - {rule: room_info, steps: [intent: room_info, action: utter_room_info]}
  - {rule: faq, steps: [intent: faq, action: utter_faq]}
  - {rule: fallback, steps: [intent: nlu_fallback, action: utter_default]}
  - {rule: start a booking, steps: [intent: room_book, action: room_form, active_loop: room_form]}
  - rule: finish a booking
    condition: [active_loop: room_form]
    steps: [action: room_form, active_loop: null, slot_was_set: [requested_slot: null], action: utter_room_booked]
  - rule: give up a booking
    condition: [active_loop: room_form]
    steps: [intent: deny, action: action_deactivate_loop, active_loop: null, action: utter_booking_stopped]
