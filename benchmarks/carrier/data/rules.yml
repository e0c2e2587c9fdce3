# Model-written.
version: "3.1"

rules:
  - rule: answer greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: answer thanks
    steps:
      - intent: thanks
      - action: utter_thanks

  - rule: answer affirm
    steps:
      - intent: affirm
      - action: utter_affirm

  - rule: answer deny
    steps:
      - intent: deny
      - action: utter_deny

  - rule: answer out_of_scope
    steps:
      - intent: out_of_scope
      - action: utter_out_of_scope

  - rule: answer nlu_fallback
    steps:
      - intent: nlu_fallback
      - action: utter_default

  - rule: answer inform
    steps:
      - intent: inform
      - action: utter_inform

  - rule: answer faq
    steps:
      - intent: faq
      - action: utter_faq

  - rule: answer ask_plan
    steps:
      - intent: ask_plan
      - action: utter_plan_detail

  - rule: answer change_plan
    steps:
      - intent: change_plan
      - action: utter_plan_changed

  - rule: answer ask_price
    steps:
      - intent: ask_price
      - action: utter_price

  - rule: answer ask_stock
    steps:
      - intent: ask_stock
      - action: utter_stock

  - rule: answer order_device
    steps:
      - intent: order_device
      - action: utter_ordered

  - rule: answer ask_option
    steps:
      - intent: ask_option
      - action: utter_option_detail

  - rule: answer add_option
    steps:
      - intent: add_option
      - action: utter_option_added

  - rule: answer remove_option
    steps:
      - intent: remove_option
      - action: utter_option_removed

  - rule: answer ask_shop
    steps:
      - intent: ask_shop
      - action: utter_shop

  - rule: open the visit form
    steps:
      - intent: book_visit
      - action: visit_form
      - active_loop: visit_form

  - rule: submit the visit form
    condition:
      - active_loop: visit_form
    steps:
      - action: visit_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_visit_booked

  - rule: abandon the visit form
    condition:
      - active_loop: visit_form
    steps:
      - intent: deny
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_visit_stopped
