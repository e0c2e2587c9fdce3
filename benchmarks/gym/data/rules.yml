version: "3.1"

rules:
  - {rule: smalltalk, steps: [intent: smalltalk, action: utter_smalltalk]}
  - {rule: thanks, steps: [intent: thanks, action: utter_thanks]}
  - {rule: affirm, steps: [intent: affirm, action: utter_affirm]}
  - {rule: deny, steps: [intent: deny, action: utter_deny]}
  - {rule: inform, steps: [intent: inform, action: utter_inform]}
  - {rule: plan_price, steps: [intent: plan_price, action: utter_plan_price]}
  - {rule: plan_join, steps: [intent: plan_join, action: utter_plan_join]}
  - {rule: lesson_schedule, steps: [intent: lesson_schedule, action: utter_lesson_schedule]}
  - {rule: lesson_book, steps: [intent: lesson_book, action: utter_lesson_book]}
  - {rule: lesson_cancel, steps: [intent: lesson_cancel, action: utter_lesson_cancel]}
  - {rule: branch_hours, steps: [intent: branch_hours, action: utter_branch_hours]}
  - {rule: branch_access, steps: [intent: branch_access, action: utter_branch_access]}
  - {rule: facility_info, steps: [intent: facility_info, action: utter_facility_info]}
  - {rule: rental_fee, steps: [intent: rental_fee, action: utter_rental_fee]}
  - {rule: faq, steps: [intent: faq, action: utter_faq]}
  - {rule: fallback, steps: [intent: nlu_fallback, action: utter_default]}
  - {rule: start a trial booking, steps: [intent: trial_book, action: trial_form, active_loop: trial_form]}
  - rule: finish a trial booking
    condition: [active_loop: trial_form]
    steps: [action: trial_form, active_loop: null, slot_was_set: [requested_slot: null], action: utter_trial_booked]
  - rule: stop a trial booking
    condition: [active_loop: trial_form]
    steps: [intent: deny, action: action_deactivate_loop, active_loop: null, action: utter_trial_stopped]
