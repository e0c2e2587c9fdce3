# A model-written bot that uses most of Rasa. Each top-level key is one of its files.
domain.yml:
  version: "3.1"
  intents: [greet, recommend, order, book, inform, stop, remind, hours, price, pet, operator, chitchat, out_of_scope, due, nudge]
  entities: [item, day]
  slots:
    item: {type: text, influence_conversation: false, mappings: [{type: from_entity, entity: item}]}
    day: {type: text, influence_conversation: false, mappings: [{type: from_entity, entity: day}]}
    note:
      type: text
      influence_conversation: false
      mappings: [{type: from_text, not_intent: stop, conditions: [{active_loop: booking, requested_slot: note}]}]
    member: {type: bool, influence_conversation: false, mappings: [type: custom]}
  forms:
    booking: {required_slots: [day, note]}
  actions: [action_order, action_remind, action_operator, validate_booking]
  responses:
    utter_greet:
      - {text: いらっしゃいませ。}
      - {text: いつもありがとうございます。, condition: [{type: slot, name: member, value: true}]}
    utter_recommend:
      - text: どちらにしますか？
        image: goods.png
        buttons:
          - {title: 炊飯器, payload: '/order{{"item": "炊飯器"}}'}
          - {title: 掃除機, payload: '/order{{"item": "掃除機"}}'}
    utter_ordered: [text: "{name}様、{item}を{bundle}個、{verdict}で送ります。"]
    utter_hours: [{text: 10時からです。, custom: {opens: 10}}]
    utter_price: [text: 千円です。]
    utter_ask_day: [text: 何曜日ですか？]
    utter_ask_note: [text: ご用件をどうぞ。]
    utter_booked: [text: "{day}に承りました: {note}"]
    utter_stopped: [text: やめました。]
    utter_due: [text: "{item}の時間です。"]
    utter_photo: [text: 猫の写真をどうぞ。]
    utter_ask_rephrase: [text: 言い換えてください。]
    utter_default: [text: わかりません。]
    utter_gyokan_reply: [text: 決まった返事です。]
  session_config: {session_expiration_time: 60, carry_over_slots_to_new_session: true}

data/nlu.yml:
  version: "3.1"
  nlu:
    - {intent: greet, examples: "- こんにちは\n- おはようございます\n- こんばんは\n"}
    - {intent: recommend, examples: "- おすすめは？\n- おすすめを教えて\n- 人気の商品は？\n"}
    - {intent: order, examples: "- [炊飯器](item)をください\n- [掃除機](item)を注文したい\n- [掃除機](item)をください\n"}
    - {intent: book, examples: "- 予約をしたい\n- 予約をお願いします\n- 来店予約\n"}
    - {intent: inform, examples: "- [月曜](day)です\n- [日曜](day)で\n- [火曜](day)\n"}
    - {intent: stop, examples: "- やめます\n- やっぱりやめる\n- 中止して\n"}
    - {intent: remind, examples: "- あとで知らせて\n- 通知してください\n- 知らせてほしい\n"}
    - {intent: hours, examples: "- 営業時間は？\n- 何時から開いていますか\n- 営業時間を教えて\n"}
    - {intent: price, examples: "- 入場料はいくらですか\n- 入場料は？\n- 料金を知りたい\n"}
    - {intent: pet, examples: "- 犬を飼い始めました\n- うさぎを飼っています\n- ペットを飼いたい\n"}
    - {intent: operator, examples: "- 担当者と話したい\n- オペレーターにつないで\n- 担当者を呼んで\n"}
    - {intent: chitchat, examples: "- キャンプに行ってきた\n- 昨日カレーを作った\n- 来週京都に行きます\n"}
    - {lookup: item, examples: "- 炊飯器\n- 掃除機\n"}
    - {lookup: day, examples: "- 月曜\n- 火曜\n- 日曜\n"}

data/stories.yml:
  version: "3.1"
  stories:
    - {story: visit, steps: [intent: hours, action: utter_hours, intent: price, action: utter_price]}
  rules:
    - {rule: greet, steps: [intent: greet, action: utter_greet]}
    - {rule: recommend, steps: [intent: recommend, action: utter_recommend]}
    - {rule: order, steps: [intent: order, action: action_order]}
    - {rule: remind, steps: [intent: remind, action: action_remind]}
    - {rule: due, steps: [intent: due, action: utter_due]}
    - {rule: nudge, steps: [intent: nudge, action: utter_gyokan_reply]}
    - {rule: speak first, steps: [intent: pet, action: utter_photo, action: utter_gyokan_reply]}
    - {rule: hand over, steps: [intent: operator, action: action_operator]}
    - {rule: start, steps: [intent: book, action: booking, active_loop: booking]}
    - rule: submit
      condition: [active_loop: booking]
      steps: [action: booking, active_loop: null, slot_was_set: [requested_slot: null], action: utter_booked]
    - rule: give up
      condition: [active_loop: booking]
      steps: [intent: stop, action: action_deactivate_loop, active_loop: null, action: utter_stopped]
    - rule: fall back
      steps: [intent: nlu_fallback, action: action_two_stage_fallback, active_loop: action_two_stage_fallback]
