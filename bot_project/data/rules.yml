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

  - rule: Offer the popular products
    steps:
      - intent: ask_popular
      - action: utter_popular

  - rule: Confirm before acting
    condition:
      - active_loop: null
    steps:
      - or:
          - intent: order
          - intent: cancel_order
          - intent: return_item
          - intent: exchange
      # Any product will do here: a rule only sees whether the slot is set.
      - slot_was_set: [item: 炊飯器]
      - action: utter_confirm

  - rule: Ask which product to act on
    condition:
      - active_loop: null
    steps:
      - or:
          - intent: order
          - intent: cancel_order
          - intent: return_item
          - intent: exchange
      - slot_was_set: [item: null]
      - action: utter_ask_item

  - rule: Confirm once the product is named
    condition:
      - active_loop: null
    steps:
      - action: utter_ask_item
      - intent: inform
      - slot_was_set: [item: 炊飯器]
      - action: utter_confirm

  - rule: Confirm the product that was picked
    condition:
      - active_loop: null
    steps:
      - action: utter_popular
      - intent: inform
      - slot_was_set: [item: 炊飯器]
      - action: utter_confirm

  - rule: Confirm again when the product is corrected
    condition:
      - active_loop: null
    steps:
      - action: utter_confirm
      - intent: inform
      - slot_was_set: [item: 炊飯器]
      - action: utter_confirm

  - rule: Say so if the correction names nothing of ours
    condition:
      - active_loop: null
    steps:
      - action: utter_confirm
      - intent: inform
      - slot_was_set: [item: null]
      - action: utter_not_sold

  - rule: Confirm again when the answer is unclear
    condition:
      - active_loop: null
    steps:
      - action: utter_confirm
      - intent: nlu_fallback
      - action: utter_yes_or_no
      - action: utter_confirm

  - rule: Say so if the product to act on is not ours
    condition:
      - active_loop: null
    steps:
      - action: utter_ask_item
      - intent: inform
      - slot_was_set: [item: null]
      - action: utter_not_sold

  - rule: Confirm before cancelling a visit
    condition:
      - active_loop: null
    steps:
      - intent: cancel_booking
      - action: utter_confirm

  - rule: Act only on a yes that follows the question
    steps:
      - action: utter_confirm
      - intent: affirm
      - action: utter_done

  - rule: Do nothing on a no
    condition:
      - active_loop: null
    steps:
      - action: utter_confirm
      - or:
          - intent: deny
          - intent: stop
      - action: utter_not_done

  - rule: Apologise for a fault
    steps:
      - intent: report_fault
      - slot_was_set: [item: 炊飯器]
      - action: utter_sorry_for_fault

  - rule: Ask which product is faulty
    steps:
      - intent: report_fault
      - slot_was_set: [item: null]
      - action: utter_ask_faulty_item

  - rule: Apologise once the faulty product is named
    condition:
      - active_loop: null
    steps:
      - action: utter_ask_faulty_item
      - intent: inform
      - slot_was_set: [item: 炊飯器]
      - action: utter_sorry_for_fault

  - rule: Say so if the faulty product is not ours
    condition:
      - active_loop: null
    steps:
      - action: utter_ask_faulty_item
      - intent: inform
      - slot_was_set: [item: null]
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
      - or:
          - intent: inform
          - intent: nlu_fallback
      - action: utter_not_understood
      - action: visit_form
      - active_loop: visit_form

  - rule: Finish the visit first, so that only one question is open
    condition:
      - active_loop: visit_form
    steps:
      - or:
          - intent: order
          - intent: cancel_order
          - intent: return_item
          - intent: exchange
      - action: utter_visit_first
      - action: visit_form
      - active_loop: visit_form

  - rule: Give up the visit
    condition:
      - active_loop: visit_form
    steps:
      - or:
          - intent: stop
          - intent: cancel_booking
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
