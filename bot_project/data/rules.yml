version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: Answer thanks
    steps:
      - intent: thanks
      - action: utter_welcome

  - rule: Give the opening hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: Recommend a product
    steps:
      - intent: ask_recommendation
      - action: utter_recommendation

  - rule: Thank for a purchase
    steps:
      - intent: item_arrived
      - action: utter_arrived

  - rule: Cancel a visit
    steps:
      - intent: cancel_booking
      - action: utter_visit_cancelled
      # With no action server, this is how the form's slots are emptied.
      - action: action_restart
    wait_for_user_input: false

  - rule: Take a request about a product
    steps:
      - or:
          - intent: order
          - intent: cancel_order
          - intent: return_item
          - intent: exchange
          - intent: ask_stock
          - intent: ask_price
          - intent: ask_delivery
          - intent: report_fault
      # Any product will do here: the slot only tells `unknown` from the rest.
      - slot_was_set:
          - item: 炊飯器
      - action: utter_request_taken

  - rule: Ask which product a request is about
    steps:
      - or:
          - intent: order
          - intent: cancel_order
          - intent: return_item
          - intent: exchange
          - intent: ask_stock
          - intent: ask_price
          - intent: ask_delivery
          - intent: report_fault
      - slot_was_set:
          - item: unknown
      - action: utter_ask_item

  - rule: Take the request once the product is named
    steps:
      - action: utter_ask_item
      - intent: inform
      - slot_was_set:
          - item: 炊飯器
      - action: utter_request_taken

  - rule: Say so if the answer is not a product of ours
    steps:
      - action: utter_ask_item
      - intent: inform
      - slot_was_set:
          - item: unknown
      - action: utter_not_sold

  - rule: Book a visit
    steps:
      - intent: book_visit
      - action: visit_form
      - active_loop: visit_form

  - rule: Confirm the visit
    condition:
      - active_loop: visit_form
    steps:
      - action: visit_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_visit_booked

  - rule: Ask again when an answer about the visit is not understood
    condition:
      - active_loop: visit_form
    steps:
      - intent: inform
      - action: utter_not_understood
      - action: visit_form
      - active_loop: visit_form

  - rule: Give up the visit
    condition:
      - active_loop: visit_form
    steps:
      - intent: stop
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_stopped

  - rule: Stop when nothing is under way
    condition:
      - active_loop: null
    steps:
      - intent: stop
      - action: utter_stopped

  - rule: Take a short answer outside a form as small talk
    condition:
      - active_loop: null
    steps:
      - intent: inform
      - action: utter_gyokan_reply
