# Model-written. The city and its terms are invented.
version: "3.1"

intents:
  [greet, thanks, goodbye, affirm, deny, human, chitchat, inform, list_certificates, certificate_how, certificate_fee,
   certificate_documents, certificate_proxy, certificate_store, certificate_mail, list_facilities, facility_hours,
   facility_access, facility_parking, facility_book, facility_cancel, waste_sort, waste_fee, waste_book, move_in,
   move_out, faq]

entities:
  - certificate: {influence_conversation: false}
  - facility: {influence_conversation: false}
  - waste: {influence_conversation: false}
  - day: {influence_conversation: false}

slots:
  certificate:
    type: categorical
    values: [juminhyo, inkan, koseki, kazei]
    influence_conversation: false
    mappings: [{type: from_entity, entity: certificate}]
  facility:
    type: text
    initial_value: 各施設
    influence_conversation: false
    mappings: [{type: from_entity, entity: facility}]
  waste:
    type: text
    initial_value: 品目
    influence_conversation: false
    mappings: [{type: from_entity, entity: waste}]
  pickup_item:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: waste, conditions: [active_loop: pickup_form]}]
  pickup_day:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: day}]
  pickup_place:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_text, conditions: [{active_loop: pickup_form, requested_slot: pickup_place}]}

forms:
  pickup_form:
    required_slots: [pickup_item, pickup_day, pickup_place]

responses:
  utter_greet: [text: "こんにちは。みどり市の案内窓口です。「住民票の取り方」「ソファの捨て方」のようにご入力ください。"]
  utter_thanks: [text: どういたしまして。ほかにご不明な点があればお尋ねください。]
  utter_goodbye: [text: ご利用ありがとうございました。]
  utter_affirm: [text: かしこまりました。ご用件をどうぞ。]
  utter_deny: [text: 承知しました。ほかにご用があればお知らせください。]
  utter_human: [text: 職員におつなぎします。受付は平日の8時30分から17時までです。]
  utter_chitchat: [text: 雑談は勉強中です。住民票、粗大ごみ、図書館などについてお尋ねください。]
  utter_default: [text: すみません、わかりませんでした。言い方を変えてお試しください。]
  utter_inform: [text: どのようなことをお調べしますか？]
  utter_list_certificates:
    - text: 市民課で発行できる証明書は次のとおりです。
      buttons:
        - {title: 住民票の写し, payload: '/certificate_how{{"certificate": "juminhyo"}}'}
        - {title: 印鑑登録証明書, payload: '/certificate_how{{"certificate": "inkan"}}'}
        - {title: 戸籍謄本, payload: '/certificate_how{{"certificate": "koseki"}}'}
        - {title: 課税証明書, payload: '/certificate_how{{"certificate": "kazei"}}'}
  utter_certificate_how:
    - condition: [{type: slot, name: certificate, value: juminhyo}]
      text: 住民票の取り方をご案内します。本庁舎1階の市民課か駅前出張所で、申請書をご記入ください。本籍や続柄の記載が必要かどうか、提出先にご確認ください。
    - condition: [{type: slot, name: certificate, value: inkan}]
      text: 印鑑証明の取り方をご案内します。事前に印鑑登録が必要です。市民課の窓口で印鑑登録証をご提示ください。
    - condition: [{type: slot, name: certificate, value: koseki}]
      text: 戸籍謄本の取り方をご案内します。本籍地と筆頭者の氏名を申請書にご記入ください。住所の証明には住民票をご利用ください。
    - condition: [{type: slot, name: certificate, value: kazei}]
      text: 課税証明書の取り方をご案内します。1月1日に住所のあった市区町村が発行します。本庁舎2階の税務課へお越しください。
    - text: どの証明書でしょうか？
  utter_certificate_fee:
    - condition: [{type: slot, name: certificate, value: juminhyo}]
      text: 住民票の手数料は1通300円です。マイナンバーカードによるコンビニ交付では200円になります。
    - condition: [{type: slot, name: certificate, value: inkan}]
      text: 印鑑証明の手数料は1通300円です。印鑑登録証の再交付には別に400円かかります。
    - condition: [{type: slot, name: certificate, value: koseki}]
      text: 戸籍謄本の手数料は1通450円です。除籍謄本と改製原戸籍は750円です。
    - condition: [{type: slot, name: certificate, value: kazei}]
      text: 課税証明書の手数料は1年度につき300円です。児童手当や保育園の申請に使う場合は免除されます。
    - text: どの証明書でしょうか？
  utter_certificate_documents:
    - condition: [{type: slot, name: certificate, value: juminhyo}]
      text: 住民票の持ち物は本人確認書類です。運転免許証、パスポート、マイナンバーカードのいずれかをお持ちください。
    - condition: [{type: slot, name: certificate, value: inkan}]
      text: 印鑑証明の持ち物は印鑑登録証です。実印は必要ありません。
    - condition: [{type: slot, name: certificate, value: koseki}]
      text: 戸籍謄本の持ち物は顔写真つきの本人確認書類です。本籍がわからない方は、本籍入りの住民票でお確かめください。
    - condition: [{type: slot, name: certificate, value: kazei}]
      text: 課税証明書の持ち物は本人確認書類です。未申告の方は源泉徴収票もお持ちください。
    - text: どの証明書でしょうか？
  utter_certificate_proxy: [text: "代理人による請求（{certificate}）には委任状が必要です。同じ世帯の方は委任状を省略できます。"]
  utter_certificate_store: [text: "コンビニ交付（{certificate}）は6時30分から23時までです。マイナンバーカードと4桁の暗証番号をご用意ください。"]
  utter_certificate_mail: [text: "郵送請求（{certificate}）では、申請書、定額小為替、返信用封筒を市民課へお送りください。"]
  utter_list_facilities: [text: 市の施設には、中央図書館、総合体育館、市民プールがございます。]
  utter_facility_hours: [text: "{facility}の開館時間は9時から20時です。月曜日と年末年始は休館です。祝日の予定は広報誌をご覧ください。"]
  utter_facility_access: [text: "{facility}へは、みどり駅の北口から市民バスで10分です。保健センターの隣の建物です。"]
  utter_facility_parking: [text: "{facility}の駐車場は2時間まで無料です。満車の際は本庁舎の駐車場をご利用ください。"]
  utter_facility_book: [text: "{facility}の予約を受け付けました。当日は利用者カードを受付でご提示ください。"]
  utter_facility_cancel: [text: "{facility}の予約を取り消しました。"]
  utter_waste_sort: [text: "{waste}の出し方は、一辺が30センチを超える場合は粗大ごみです。テレビや冷蔵庫などの家電は市では収集しません。"]
  utter_waste_fee: [text: "{waste}の処理手数料は400円からです。コンビニか郵便局で処理券をお求めください。"]
  utter_ask_pickup_item: [text: 収集する品目を教えてください。（例：自転車、布団）]
  utter_ask_pickup_day:
    - text: "{pickup_item}ですね。収集日はいつがよろしいですか？"
      buttons:
        - {title: 火曜日, payload: '/inform{{"day": "火曜日"}}'}
        - {title: 木曜日, payload: '/inform{{"day": "木曜日"}}'}
        - {title: 土曜日, payload: '/inform{{"day": "土曜日"}}'}
  utter_ask_pickup_place: [text: "{pickup_day}ですね。出す場所を教えてください。"]
  utter_pickup_booked: [text: "{pickup_item}を{pickup_day}に「{pickup_place}」で収集します。"]
  utter_move_in: [text: 転入届は住み始めてから14日以内に市民課へお出しください。転出証明書とマイナンバーカードが必要です。国民健康保険や児童手当の手続きも同じ日にできます。]
  utter_move_out: [text: 転出届は引っ越しの14日前から受け付けます。印鑑登録は自動的に廃止されます。保険証は窓口へお返しください。]
  utter_faq/card_apply: [text: マイナンバーカードの申請はスマートフォンか郵送でできます。交付申請書と顔写真をご用意ください。]
  utter_faq/card_time: [text: マイナンバーカードの交付までは約1か月です。交付通知書が届いたら、本庁舎の専用窓口へお越しください。]
  utter_faq/card_lost: [text: マイナンバーカードの紛失は、コールセンターで利用を止め、警察に遺失届をお出しください。再交付には受理番号が必要です。]
  utter_faq/card_fee: [text: マイナンバーカードの手数料は初回が無料、再交付が1000円です。電子証明書の更新は無料です。]
  utter_faq/passport_apply: [text: パスポートの申請は駅前出張所の旅券窓口で受け付けます。戸籍謄本と写真が必要です。]
  utter_faq/passport_time: [text: パスポートの交付までは約2週間です。受け取りはご本人に限ります。]
  utter_faq/passport_lost: [text: パスポートの紛失は、警察に届けたうえで旅券窓口に紛失届をお出しください。]
  utter_faq/passport_fee: [text: パスポートの手数料は10年用が16000円です。収入印紙は郵便局でお求めください。]
  utter_faq/allowance_apply: [text: 児童手当の申請は出生や転入から15日以内に子育て支援課へお願いします。保険証と通帳をお持ちください。]
  utter_faq/allowance_amount: [text: 児童手当の金額は3歳未満が月15000円です。第3子以降は30000円になります。]
  utter_faq/allowance_date: [text: 児童手当の支給日は偶数月の10日です。金融機関の休業日にあたる場合は前の営業日です。]
  utter_faq/nursery_apply: [text: 保育園の申し込みは保育課で受け付けます。就労証明書と課税証明書が必要です。]
  utter_faq/nursery_fee: [text: 保育園の保育料は世帯の住民税額で決まります。3歳からは無償ですが、給食費がかかります。]
  utter_faq/nursery_deadline: [text: 保育園の締め切りは4月入園が11月末です。年度途中の入園は前月の10日です。]
  utter_faq/insurance_join: [text: 国民健康保険の加入は退職から14日以内に保険年金課へお届けください。資格喪失証明書が必要です。国民年金の手続きもお忘れなく。]
  utter_faq/insurance_leave: [text: 国民健康保険の脱退には届け出が必要です。職場の保険証をお持ちください。]
  utter_faq/insurance_pay: [text: 国民健康保険の支払いは口座振替か納付書でお願いします。コンビニやスマートフォン決済も使えます。]
  utter_faq/tax_pay: [text: 住民税の支払いは金融機関、コンビニ、クレジットカードでできます。会社員の方は給与から引かれます。]
  utter_faq/tax_deadline: [text: 住民税の納期限は6月、8月、10月、1月の末日です。過ぎると延滞金がかかります。]
  utter_faq/checkup_apply: [text: 健康診断の申し込みは保健センターへお電話ください。国民健康保険の方には受診券をお送りしています。]
  utter_faq/checkup_fee: [text: 健康診断の費用は500円です。70歳以上の方と住民税が非課税の世帯は無料です。]
