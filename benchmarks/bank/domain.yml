# Model-written. The bank and its terms are invented.
version: "3.1"

intents:
  [greet, thanks, goodbye, affirm, deny, human, chitchat, list_loans, list_savings, recommend, list_branches,
   about_product, ask_rate, ask_fee, ask_documents, apply, close, branch_hours, branch_access, branch_parking, book,
   inform, faq]

entities:
  - product: {influence_conversation: false}
  - branch: {influence_conversation: false}

# As in most bots, a slot keeps its last value, which already serves many follow-ups with no completion.
slots:
  product:
    type: text
    initial_value: 商品
    influence_conversation: false
    mappings: [{type: from_entity, entity: product}]
  branch:
    type: text
    initial_value: 各店
    influence_conversation: false
    mappings: [{type: from_entity, entity: branch}]
  visit_branch:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: branch, intent: book}
      - {type: from_entity, entity: branch, conditions: [{active_loop: visit_form, requested_slot: visit_branch}]}
  visit_topic:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_text, conditions: [{active_loop: visit_form, requested_slot: visit_topic}]}

forms:
  visit_form:
    required_slots: [visit_branch, visit_topic]

responses:
  utter_greet: [text: "こんにちは。「住宅ローンの金利」のようにご入力ください。"]
  utter_thanks: [text: どういたしまして。]
  utter_goodbye: [text: ご利用ありがとうございました。]
  utter_affirm: [text: かしこまりました。ご用件をどうぞ。]
  utter_deny: [text: 承知しました。またご検討ください。]
  utter_human: [text: 担当者におつなぎします。]
  utter_chitchat: [text: 雑談は勉強中です。定期預金や振込などについてお尋ねください。]
  utter_default: [text: すみません、わかりませんでした。]
  utter_list_loans:
    - text: 次のローンがございます。
      buttons:
        - {title: 住宅ローン, payload: '/about_product{{"product": "住宅ローン"}}'}
        - {title: 教育ローン, payload: '/about_product{{"product": "教育ローン"}}'}
  utter_list_savings:
    - text: 運用商品は、定期預金、外貨預金、投資信託の3種類です。
  utter_recommend:
    - text: 今月は外貨預金がおすすめです。キャンペーン期間中は為替手数料が半額になります。
  utter_list_branches:
    - text: 店舗をお選びください。
      buttons:
        - {title: 本店, payload: '/branch_access{{"branch": "本店"}}'}
        - {title: 桜町支店, payload: '/branch_access{{"branch": "桜町支店"}}'}
        - {title: 港南支店, payload: '/branch_access{{"branch": "港南支店"}}'}
  utter_about_product: [text: "{product}の概要はパンフレットをご覧ください。ご利用には普通預金の口座が必要です。本店の窓口でも資料をお配りしています。"]
  utter_ask_rate: [text: "{product}の金利は毎月1日に見直します。給与振込やクレジットカードをご利用の方には優遇がございます。"]
  utter_ask_fee: [text: "{product}の手数料は料金表のとおりです。お支払いは口座からの引き落としとなります。"]
  utter_ask_documents: [text: "{product}に必要な書類は本人確認書類と届出印です。窓口ではキャッシュカードか通帳をご提示ください。"]
  utter_apply: [text: "{product}のお申し込みを受け付けました。"]
  utter_close: [text: "{product}の解約は窓口で承ります。通帳と届出印をお持ちください。"]
  utter_branch_hours: [text: "{branch}の営業時間は平日9時から15時です。ATMは21時までご利用いただけます。"]
  utter_branch_access: [text: "{branch}の場所は駅の東口から徒歩3分です。郵便局の向かいのビルの1階です。"]
  utter_branch_parking: [text: "{branch}の駐車場は10台分ございます。"]
  utter_inform: [text: どのようなことをお調べしますか？]
  utter_ask_visit_branch:
    - text: どちらの店舗にご来店ですか？
      buttons:
        - {title: 本店, payload: '/inform{{"branch": "本店"}}'}
        - {title: 桜町支店, payload: '/inform{{"branch": "桜町支店"}}'}
        - {title: 港南支店, payload: '/inform{{"branch": "港南支店"}}'}
  utter_ask_visit_topic: [text: "{visit_branch}ですね。ご相談の内容を教えてください。"]
  utter_booked: [text: "{visit_branch}で「{visit_topic}」のご予約を承りました。"]
  utter_faq/transfer_fee: [text: 振込の手数料は他行あてで330円です。ネットバンキングからは165円になります。]
  utter_faq/transfer_limit: [text: 振込の限度額は1日100万円です。変更には窓口で届出印が必要です。]
  utter_faq/transfer_time: [text: 振込の反映は原則として即時です。相手の金融機関によっては翌営業日になります。]
  utter_faq/transfer_cancel: [text: 振込の取り消しは組戻しの手続きになります。通帳と本人確認書類をお持ちください。]
  utter_faq/atm_fee: [text: ATMの手数料は平日の日中は無料です。時間外とコンビニでは220円かかります。]
  utter_faq/atm_limit: [text: ATMの限度額は1日50万円です。生体認証つきのキャッシュカードでは200万円になります。]
  utter_faq/atm_hours: [text: ATMの利用時間は毎日7時から21時です。年末年始は店舗により異なります。]
  utter_faq/card_lost: [text: キャッシュカードの紛失は、すぐに紛失センターへお電話ください。口座の取引を止め、再発行をご案内します。]
  utter_faq/card_fee: [text: キャッシュカードの再発行手数料は1100円です。口座から引き落とします。]
  utter_faq/card_time: [text: キャッシュカードのお届けは約1週間後です。ご登録の住所に簡易書留でお送りします。]
  utter_faq/card_pin: [text: 暗証番号の再登録は窓口で承ります。通帳と届出印をお持ちください。]
  utter_faq/passbook_lost: [text: 通帳の紛失は、すぐに紛失センターへお電話ください。キャッシュカードは引き続き使えます。]
  utter_faq/passbook_fee: [text: 通帳の再発行手数料は1100円です。ネットバンキングの明細は無料です。]
  utter_faq/passbook_time: [text: 通帳のお渡しは窓口なら当日です。郵送では10日ほどかかります。]
  utter_faq/address_how: [text: 住所変更の手続きはアプリか窓口でできます。投資信託や住宅ローンをご利用の方は窓口へお越しください。]
  utter_faq/address_documents: [text: 住所変更に必要な書類は新住所の本人確認書類です。通帳もお持ちください。]
  utter_faq/account_how: [text: 口座の開設はアプリか窓口でできます。キャッシュカードは後日郵送します。]
  utter_faq/account_documents: [text: 口座開設に必要な書類は運転免許証かマイナンバーカードです。窓口では印鑑も必要です。]
  utter_faq/account_close: [text: 口座の解約は窓口で承ります。通帳、キャッシュカード、届出印をお持ちください。]
  utter_faq/online_how: [text: ネットバンキングの登録はホームページからできます。お手元にキャッシュカードをご用意ください。]
  utter_faq/online_fee: [text: ネットバンキングの利用料は無料です。振込には所定の手数料がかかります。]
  utter_faq/online_password: [text: ネットバンキングのパスワードはログイン画面から再設定できます。口座番号と生年月日が必要です。]
