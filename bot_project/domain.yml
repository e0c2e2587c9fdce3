version: "3.1"

intents:
  - greet
  - goodbye
  - thanks
  - affirm
  - deny
  - stop
  - ask_hours
  - ask_recommendation
  - ask_popular
  - order
  - cancel_order
  - return_item
  - exchange
  - ask_stock
  - ask_price
  - ask_warranty
  - ask_delivery
  - item_arrived
  - report_fault
  - book_visit
  - cancel_booking
  - inform
  - chitchat

entities:
  - item: {influence_conversation: false}
  - date: {influence_conversation: false}
  - time: {influence_conversation: false}

slots:
  item:
    type: rasa_components.JoinedSlot
    mappings:
      - type: from_entity
        entity: item
        intent: [order, cancel_order, return_item, exchange, report_fault, inform]
      # A request that names no product, even once completed, forgets the last one, so that the bot asks which.
      - type: from_intent
        value: ""
        intent: [order, cancel_order, return_item, exchange, report_fault, ask_popular, inform]
  request:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_intent, intent: [order, ask_popular], value: order}
      - {type: from_intent, intent: cancel_order, value: cancel_order}
      - {type: from_intent, intent: return_item, value: return_item}
      - {type: from_intent, intent: exchange, value: exchange}
      - {type: from_intent, intent: cancel_booking, value: cancel_booking}
  # A new booking empties whatever it does not give, so that nothing of the last one is used again.
  visit_date:
    type: rasa_components.ClearableSlot
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: date, intent: [book_visit, inform]}
      - {type: from_intent, intent: book_visit, value: "", conditions: [active_loop: null]}
  visit_time:
    type: rasa_components.ClearableSlot
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: time, intent: [book_visit, inform]}
      - {type: from_intent, intent: book_visit, value: "", conditions: [active_loop: null]}
  visit_topic:
    type: rasa_components.ClearableSlot
    influence_conversation: false
    mappings:
      - type: from_text
        not_intent: [greet, goodbye, thanks, affirm, stop, cancel_booking, ask_hours, chitchat]
        conditions:
          - {active_loop: visit_form, requested_slot: visit_topic}
      - {type: from_intent, intent: book_visit, value: "", conditions: [active_loop: null]}

forms:
  visit_form:
    required_slots: [visit_date, visit_time, visit_topic]

responses:
  utter_greet:
    - text: いらっしゃいませ。ご注文、返品・交換、来店予約を承ります。
  utter_goodbye:
    - text: ありがとうございました。またお越しください。
  utter_welcome:
    - text: どういたしまして。
  utter_stopped:
    - text: かしこまりました。ほかにご用があればお知らせください。
  utter_hours:
    - text: 営業時間は10時から19時まで、水曜日が定休日です。
  utter_recommendation:
    - text: 今月は電気ケトルがおすすめです。
  utter_popular:
    - text: 人気の商品は、炊飯器、掃除機、ドライヤーの3つです。どれをご注文なさいますか？
  utter_arrived:
    - text: お買い上げありがとうございます。
  utter_ask_item:
    - text: どの商品でしょうか？（炊飯器、掃除機など）
  utter_not_sold:
    - text: 申し訳ございません。その商品は取り扱っておりません。
  utter_ask_faulty_item:
    - text: 申し訳ございません。どの商品の不具合でしょうか？
  utter_confirm:
    - condition: [{type: slot, name: request, value: order}]
      text: "{item}のご注文でよろしいですか？"
    - condition: [{type: slot, name: request, value: cancel_order}]
      text: "{item}のご注文を取り消してよろしいですか？"
    - condition: [{type: slot, name: request, value: return_item}]
      text: "{item}の返品でよろしいですか？"
    - condition: [{type: slot, name: request, value: exchange}]
      text: "{item}の交換でよろしいですか？"
    - text: 来店予約を取り消してよろしいですか？
  # Put the action that really does it here.
  utter_done:
    - condition: [{type: slot, name: request, value: order}]
      text: "{item}のご注文を承りました。"
    - condition: [{type: slot, name: request, value: cancel_order}]
      text: "{item}のご注文を取り消しました。"
    - condition: [{type: slot, name: request, value: return_item}]
      text: "{item}の返品を承りました。返送用の伝票をお送りします。"
    - condition: [{type: slot, name: request, value: exchange}]
      text: "{item}の交換を承りました。"
    - text: 来店予約を取り消しました。
  utter_not_done:
    - text: かしこまりました。手続きは行いません。
  utter_sorry_for_fault:
    - text: "{item}の不具合ですね。申し訳ございません。交換か返品を承ります。"
  utter_ask_visit_date:
    - text: ご来店の日にちを教えてください。
  utter_ask_visit_time:
    - text: 何時がよろしいですか？
  utter_ask_visit_topic:
    - text: ご相談の内容を教えてください。
  utter_visit_booked:
    - text: "{visit_date}の{visit_time}に来店予約を承りました。"
  utter_visit_first:
    - text: そちらは来店予約のあとで承ります。予約をやめる場合は「やめます」とお送りください。
  utter_yes_or_no:
    - text: 「はい」か「いいえ」でお答えください。
  utter_not_understood:
    - text: すみません、うまく読み取れませんでした。やめる場合は「やめます」とお送りください。
  utter_gyokan_reply:
    - text: そうなんですね。よければ、もう少し聞かせてください。

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
