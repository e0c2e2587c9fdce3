# Model-written. The company, its systems and its terms are invented.
version: "3.1"

intents:
  [greet, thanks, affirm, deny, out_of_scope, inform, leave_apply, leave_days, expense_claim, expense_limit,
   certificate_request, it_request, it_trouble, room_info, room_book, faq]

entities:
  - leave: {influence_conversation: false}
  - expense: {influence_conversation: false}
  - certificate: {influence_conversation: false}
  - device: {influence_conversation: false}
  - software: {influence_conversation: false}
  - room: {influence_conversation: false}
  - day: {influence_conversation: false}

slots:
  leave:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: leave}]
  expense:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: expense}]
  certificate:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: certificate}]
  it_item:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: device}, {type: from_entity, entity: software}]
  room:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: room}]
  booking_room:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: room, intent: room_book}
      - type: from_entity
        entity: room
        not_intent: room_info
        conditions:
          - {active_loop: room_form, requested_slot: booking_room}
          - {active_loop: room_form, requested_slot: booking_day}
  booking_day:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: day, intent: room_book}
      - type: from_entity
        entity: day
        conditions:
          - {active_loop: room_form, requested_slot: booking_room}
          - {active_loop: room_form, requested_slot: booking_day}
  booking_purpose:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_text, not_intent: deny, conditions: [{active_loop: room_form, requested_slot: booking_purpose}]}

forms:
  room_form:
    required_slots: [booking_room, booking_day, booking_purpose]

responses:
  utter_greet:
    - text: お疲れさまです。霧ヶ瀬精機の社内ヘルプデスクです。「有給休暇の申請方法」「モニターを借りたい」のように、ご用件をご入力ください。
  utter_thanks:
    - text: どういたしまして。ほかにも社内の手続きでご不明な点がございましたら、いつでもお声がけください。
  utter_affirm:
    - text: かしこまりました。続けてご用件をご入力ください。
  utter_deny:
    - text: 承知しました。また必要になりましたら、お気軽にお知らせください。
  utter_out_of_scope:
    - text: 申し訳ございません、その件はこちらではご案内できません。休暇、経費、証明書、IT機器、会議室についてのご質問を承っております。
  utter_default:
    - text: 申し訳ございません、ご質問を理解できませんでした。「交通費の精算方法」のように、言い方を変えてお試しください。
  utter_inform:
    - text: どのようなことをお調べしましょうか？ 申請、日数、上限、不具合など、お知りになりたい内容をご入力ください。

  utter_leave_apply:
    - condition: [{type: slot, name: leave, value: 有給休暇}]
      text: 有給休暇の申請方法をご案内します。勤怠システム「ツトメ帳」の休暇メニューから、取得日の2営業日前までに所属長へご申請ください。半日単位、時間単位の取得も同じ画面で選べます。理由欄の記入は不要です。
    - condition: [{type: slot, name: leave, value: 夏季休暇}]
      text: 夏季休暇の申請方法をご案内します。部署の休暇予定表に希望日をご記入のうえ、1週間前までに勤怠システム「ツトメ帳」でご申請ください。なお、お盆の前後は有給休暇と組み合わせる方が多いため、業務の引き継ぎはお早めにお願いします。
    - condition: [{type: slot, name: leave, value: 慶弔休暇}]
      text: 慶弔休暇の申請方法をご案内します。まず所属長へ電話かメールでご連絡いただき、出社後5営業日以内に慶弔届を人事部へご提出ください。確認書類として、たとえば会葬礼状や結婚式の招待状の写しが必要です。
    - condition: [{type: slot, name: leave, value: 介護休暇}]
      text: 介護休暇の申請方法をご案内します。勤怠システム「ツトメ帳」で対象のご家族の氏名と続柄をご登録のうえ、当日の始業時刻までにご申請ください。診断書の提出は原則として不要です。長期になる場合は、在宅勤務や時短勤務の併用も人事部にご相談いただけます。
    - condition: [{type: slot, name: leave, value: 育児休業}]
      text: 育児休業の申請方法をご案内します。開始予定日の1か月前までに、休業申出書と母子健康手帳の写しを人事部の労務担当へご提出ください。給付金と社会保険料免除の手続きは会社が代行します。なお、復職前の保育園の申し込みには就労証明書が必要です。
    - text: どの休暇を申請されますか？ 種類によって提出先と期限が異なります。
      buttons:
        - {title: 有給休暇, payload: '/leave_apply{{"leave": "有給休暇"}}'}
        - {title: 夏季休暇, payload: '/leave_apply{{"leave": "夏季休暇"}}'}
        - {title: 慶弔休暇, payload: '/leave_apply{{"leave": "慶弔休暇"}}'}
        - {title: 介護休暇, payload: '/leave_apply{{"leave": "介護休暇"}}'}
        - {title: 育児休業, payload: '/leave_apply{{"leave": "育児休業"}}'}
  utter_leave_days:
    - condition: [{type: slot, name: leave, value: 有給休暇}]
      text: 有給休暇の日数は、初年度が12日で、勤続年数に応じて最大20日です。未使用分は翌年度に限り繰り越せます。現在の残日数は、勤怠システム「ツトメ帳」のホーム画面でご確認ください。
    - condition: [{type: slot, name: leave, value: 夏季休暇}]
      text: 夏季休暇の日数は4日です。7月から9月までの間に、連続でも分割でも取得できます。有給休暇と違い、翌年度への繰り越しはできません。申請の手順もご案内しましょうか？
    - condition: [{type: slot, name: leave, value: 慶弔休暇}]
      text: 慶弔休暇の日数は、事由と続柄によって決まります。たとえば、ご本人の結婚は5日、配偶者やご両親の葬儀は7日、祖父母やご兄弟の葬儀は3日です。遠方の場合は移動日を1日加算できます。
    - condition: [{type: slot, name: leave, value: 介護休暇}]
      text: 介護休暇の日数は、対象のご家族が1人なら年5日、2人以上なら年10日です。通院の付き添いやケアマネジャーとの面談などに、時間単位でも使えます。申請の手順もご案内しましょうか？
    - condition: [{type: slot, name: leave, value: 育児休業}]
      text: 育児休業の期間は、原則としてお子さまが1歳になる前日までです。保育園に空きがない場合は2歳まで延長でき、2回に分けた取得も可能です。休業中は給与に代わって給付金が支給されます。
    - text: どの休暇の日数をお調べしますか？ 休暇の名前をご入力ください。

  utter_expense_claim:
    - condition: [{type: slot, name: expense, value: 交通費}]
      text: 交通費の精算方法をご案内します。経費システム「セイサン箱」に、利用日、区間、訪問先をご入力ください。電車とバスは領収書が不要ですが、タクシーと新幹線は領収書の画像が必要です。定期券の区間は自動で差し引かれます。
    - condition: [{type: slot, name: expense, value: 宿泊費}]
      text: 宿泊費の精算方法をご案内します。経費システム「セイサン箱」で出張番号を選び、会社名宛ての領収書を添付してください。なお、出張先までの交通費は別の明細に分けてご入力をお願いします。
    - condition: [{type: slot, name: expense, value: 会食費}]
      text: 会食費の精算方法をご案内します。部長の事前承認を受けたうえで、取引先の会社名、参加者全員の氏名、領収書を経費システム「セイサン箱」にご登録ください。社員だけの懇親会は対象外です。
    - condition: [{type: slot, name: expense, value: 書籍代}]
      text: 書籍代の精算方法をご案内します。経費システム「セイサン箱」に書名と業務上の用途を入力し、レシートを添付してください。技術書や資格試験の参考書などが対象で、電子版も認められます。
    - text: どの費目を精算されますか？
      buttons:
        - {title: 交通費, payload: '/expense_claim{{"expense": "交通費"}}'}
        - {title: 宿泊費, payload: '/expense_claim{{"expense": "宿泊費"}}'}
        - {title: 会食費, payload: '/expense_claim{{"expense": "会食費"}}'}
        - {title: 書籍代, payload: '/expense_claim{{"expense": "書籍代"}}'}
  utter_expense_limit:
    - condition: [{type: slot, name: expense, value: 交通費}]
      text: 交通費の上限額は、電車とバスには設けておらず、最短経路の実費を支給します。タクシーは1回5,000円までで、深夜の帰宅や機材の運搬に限ります。グリーン車の料金は自己負担です。
    - condition: [{type: slot, name: expense, value: 宿泊費}]
      text: 宿泊費の上限額は、1泊あたり東京と大阪が13,000円、その他の地域が10,000円です。展示会の時期などで超過する場合は、部長の事前承認が必要です。精算の手順もご案内しましょうか？
    - condition: [{type: slot, name: expense, value: 会食費}]
      text: 会食費の上限額は、参加者1人あたり税込み8,000円です。手土産の代金や帰りのタクシー代は、この金額に含みません。二次会の費用は原則として認められません。
    - condition: [{type: slot, name: expense, value: 書籍代}]
      text: 書籍代の上限額は、1人あたり年間30,000円です。年度末の残額は繰り越せません。ちなみに、4階の資料室でも専門誌と技術書を閲覧できます。精算の手順もご案内しましょうか？
    - text: どの費目の上限をお調べしますか？ 費目の名前をご入力ください。

  utter_certificate_request:
    - condition: [{type: slot, name: certificate, value: 在職証明書}]
      text: 在職証明書の発行手続きをご案内します。社内ポータルの人事申請から、提出先と必要部数をご入力ください。3営業日ほどで社内便にてお届けします。手数料は無料で、ビザの申請などに使う英文版も選べます。
    - condition: [{type: slot, name: certificate, value: 就労証明書}]
      text: 就労証明書の発行手続きをご案内します。お住まいの自治体の指定様式を、社内ポータルの人事申請に添付してください。通常は5営業日でお渡しします。保育園や学童の申し込みが重なる秋は混み合いますので、お早めにご依頼ください。
    - condition: [{type: slot, name: certificate, value: 源泉徴収票}]
      text: 源泉徴収票の発行手続きをご案内します。過去5年分は、社内ポータルの給与明細の画面からすぐにダウンロードできます。社印のある原本が必要な場合は、人事部の給与担当が2営業日で再発行します。
    - condition: [{type: slot, name: certificate, value: 給与証明書}]
      text: 給与証明書の発行手続きをご案内します。社内ポータルの人事申請で対象期間をご指定いただくと、4営業日ほどでお渡しします。なお、住宅ローンの審査では源泉徴収票も求められることがありますので、金融機関にご確認ください。
    - text: どの証明書がご入り用ですか？
      buttons:
        - {title: 在職証明書, payload: '/certificate_request{{"certificate": "在職証明書"}}'}
        - {title: 就労証明書, payload: '/certificate_request{{"certificate": "就労証明書"}}'}
        - {title: 源泉徴収票, payload: '/certificate_request{{"certificate": "源泉徴収票"}}'}
        - {title: 給与証明書, payload: '/certificate_request{{"certificate": "給与証明書"}}'}

  utter_it_request:
    - condition: [{type: slot, name: it_item, value: ノートパソコン}]
      text: ノートパソコンの貸出手続きをご案内します。社内ポータルのIT申請に利用期間と用途をご入力ください。所属長の承認後、翌営業日に3階の情報システム部でお渡しします。電源アダプターとマウスは付属しています。
    - condition: [{type: slot, name: it_item, value: モニター}]
      text: モニターの貸出手続きをご案内します。社内ポータルのIT申請で、24インチか27インチをお選びください。2営業日で座席へお届けし、在宅勤務用はご自宅へ配送します。ノートパソコンとの接続ケーブルも同梱します。
    - condition: [{type: slot, name: it_item, value: ヘッドセット}]
      text: ヘッドセットの貸出手続きをご案内します。事前の申請は不要です。3階の情報システム部の窓口で社員証をご提示いただければ、その場でお渡しします。
    - condition: [{type: slot, name: it_item, value: 社用スマホ}]
      text: 社用スマホの貸出手続きをご案内します。部長の承認を受けたうえで、社内ポータルのIT申請に利用誓約書を添付してください。回線の開通を含め、お渡しまで5営業日ほどかかります。
    - condition: [{type: slot, name: it_item, value: ハナセルノ}]
      text: 会議アプリ、ハナセルノの導入手続きをご案内します。全社員分のライセンスがありますので、社内ポータルのソフト一覧からそのままインストールできます。執務室での通話にはヘッドセットをお使いください。
    - condition: [{type: slot, name: it_item, value: ズヒキール}]
      text: 作図ソフト、ズヒキールの導入手続きをご案内します。有償ライセンスのため、社内ポータルのIT申請で部門コードと所属長の承認が必要です。承認の翌営業日に、ライセンスキーをメールでお送りします。
    - condition: [{type: slot, name: it_item, value: ヤクミル}]
      text: 翻訳ソフト、ヤクミルの導入手続きをご案内します。社内ポータルのIT申請から利用規約に同意いただくと、当日中にアカウントを発行します。契約書や図面などの機密文書は入力しないでください。
    - text: どの機器またはソフトをご希望ですか？ 名前をご入力ください。
  utter_it_trouble:
    - condition: [{type: slot, name: it_item, value: ノートパソコン}]
      text: ノートパソコンの不具合ですね。モニターやマウスなどの周辺機器をすべて外し、電源ボタンを15秒間押してから起動し直してください。改善しない場合は、3階の情報システム部で修理を承ります。代わりのノートパソコンの貸出をご案内しましょうか？
    - condition: [{type: slot, name: it_item, value: モニター}]
      text: モニターの不具合ですね。ケーブルを挿し直し、背面のボタンで入力の切り替えをご確認ください。ノートパソコン側の画面設定が原因のこともあります。改善しない場合は、管理番号を情報システム部へお知らせいただければ交換します。
    - condition: [{type: slot, name: it_item, value: ヘッドセット}]
      text: ヘッドセットの不具合ですね。手元のミュートスイッチと、音声設定の入出力先をご確認ください。断線や破損の場合は、3階の情報システム部の窓口で新品と交換します。
    - condition: [{type: slot, name: it_item, value: 社用スマホ}]
      text: 社用スマホの不具合ですね。30分ほど充電してから再起動をお試しください。画面の破損や水濡れの場合は、街の修理店には持ち込まず、情報システム部へ修理をご依頼ください。
    - condition: [{type: slot, name: it_item, value: ハナセルノ}]
      text: ハナセルノの不具合ですね。いったんサインアウトし、最新版に更新してから会議に入り直してください。音声だけが途切れる場合は、ヘッドセットや無線LANが原因のこともあります。
    - condition: [{type: slot, name: it_item, value: ズヒキール}]
      text: ズヒキールの不具合ですね。ヘルプメニューでライセンスの有効期限を確認し、一時ファイルを削除してください。作業中の図面は、自動保存フォルダーから復元できます。
    - condition: [{type: slot, name: it_item, value: ヤクミル}]
      text: ヤクミルの不具合ですね。社内ネットワークへの接続を確認し、ログインし直してください。50ページを超える文書はエラーになりますので、分割してお試しください。
    - text: ご不便をおかけしております。調子が悪いのは、どの機器またはソフトでしょうか？

  utter_room_info:
    - condition: [{type: slot, name: room, value: かえで}]
      text: 会議室かえでの定員は4名で、場所は2階の給湯室の隣です。設備はホワイトボードとモニターで、プロジェクターはありません。面談や少人数の打ち合わせに向いています。
    - condition: [{type: slot, name: room, value: けやき}]
      text: 会議室けやきの定員は10名で、場所は3階のエレベーター正面です。大型モニター、ウェブ会議用のカメラ、ホワイトボードを備えています。このままご予約をお取りしましょうか？
    - condition: [{type: slot, name: room, value: あすなろ}]
      text: 会議室あすなろの定員は40名で、場所は5階の南側です。プロジェクターとワイヤレスマイク2本を備え、研修や説明会に使えます。なお、10名以下の会議には、なるべくけやきをご利用ください。
    - text: どの会議室についてお調べしますか？ かえで、けやき、あすなろの3室がございます。
  utter_ask_booking_room:
    - text: ご予約になる会議室をお選びください。
      buttons:
        - {title: かえで（4名）, payload: '/inform{{"room": "かえで"}}'}
        - {title: けやき（10名）, payload: '/inform{{"room": "けやき"}}'}
        - {title: あすなろ（40名）, payload: '/inform{{"room": "あすなろ"}}'}
  utter_ask_booking_day:
    - text: 会議室{booking_room}ですね。ご利用日はいつでしょうか？ 次の日は空きに余裕がございます。
      buttons:
        - {title: 月曜日, payload: '/inform{{"day": "月曜日"}}'}
        - {title: 水曜日, payload: '/inform{{"day": "水曜日"}}'}
        - {title: 金曜日, payload: '/inform{{"day": "金曜日"}}'}
  utter_ask_booking_purpose:
    - text: "{booking_day}の{booking_room}ですね。予約表に載せる用件と時間帯をご入力ください。"
  utter_room_booked:
    - text: 会議室{booking_room}を{booking_day}、「{booking_purpose}」で受け付けました。総務部が空き状況を確認し、確定のメールをお送りします。ご利用後は机と椅子を元の位置にお戻しください。
  utter_booking_stopped:
    - text: 承知しました。会議室のご予約の入力を中止しました。

  utter_faq/leave_list:
    - text: 当社の休暇制度は次の5種類です。お選びいただくと、申請の手順をご案内します。
      buttons:
        - {title: 有給休暇, payload: '/leave_apply{{"leave": "有給休暇"}}'}
        - {title: 夏季休暇, payload: '/leave_apply{{"leave": "夏季休暇"}}'}
        - {title: 慶弔休暇, payload: '/leave_apply{{"leave": "慶弔休暇"}}'}
        - {title: 介護休暇, payload: '/leave_apply{{"leave": "介護休暇"}}'}
        - {title: 育児休業, payload: '/leave_apply{{"leave": "育児休業"}}'}
  utter_faq/expense_list:
    - text: "経費として精算できる費目は次のとおりです。\n1. 交通費\n2. 宿泊費\n3. 会食費\n4. 書籍代\nどの費目の精算方法をご案内しましょうか？"
  utter_faq/certificate_list:
    - text: 人事部で発行できる証明書は次のとおりです。いずれも手数料はかかりません。
      buttons:
        - {title: 在職証明書, payload: '/certificate_request{{"certificate": "在職証明書"}}'}
        - {title: 就労証明書, payload: '/certificate_request{{"certificate": "就労証明書"}}'}
        - {title: 源泉徴収票, payload: '/certificate_request{{"certificate": "源泉徴収票"}}'}
        - {title: 給与証明書, payload: '/certificate_request{{"certificate": "給与証明書"}}'}
  utter_faq/device_list:
    - text: "情報システム部で貸し出している機器は次のとおりです。\n・ノートパソコン\n・モニター\n・ヘッドセット\n・社用スマホ\nどれをご希望ですか？"
  utter_faq/software_list:
    - text: 社内で導入できるソフトは、会議アプリのハナセルノ、作図ソフトのズヒキール、翻訳ソフトのヤクミルの3つです。それ以外のフリーソフトのインストールは、情報セキュリティ規程で禁止されています。
  utter_faq/room_list:
    - text: 本社の会議室は、かえで（4名）、けやき（10名）、あすなろ（40名）の3室です。どの部屋の詳細をご覧になりますか？
  utter_faq/room_cancel:
    - text: 会議室の予約の取り消しと変更は、確定メールのリンクか、社内ポータルの予約表から行えます。開始から15分たっても入室がない場合、予約は自動で解除されます。
  utter_faq/expense_deadline:
    - text: 経費精算の締め日は毎月末日で、翌月の第3営業日までに所属長の承認が必要です。立て替えた金額は、翌月25日に給与と同じ口座へ振り込まれます。
  utter_faq/checkup_book:
    - text: 健康診断の予約は、社内ポータルの健康管理のページで、提携クリニックと受診日をお選びください。受診期間は5月から11月末までで、日程の変更も同じページから行えます。当日は保険証と問診票をお持ちください。
  utter_faq/checkup_cost:
    - text: 健康診断の費用は、基本の検査項目であれば全額を会社が負担します。胃カメラや脳ドックなどのオプション検査は自己負担です。予約の手順もご案内しましょうか？
  utter_faq/badge_reissue:
    - text: 社員証の再発行は、1階の総務部で承ります。紛失の場合は入館権限を停止しますので、すぐに紛失届をご提出ください。新しいカードのお渡しまでの約1週間は、受付で仮の入館証をお貸しします。
  utter_faq/badge_cost:
    - text: 社員証の再発行手数料は、紛失の場合は1,500円で、翌月の給与から差し引かれます。磁気の不良や氏名の変更による交換は無料です。
  utter_faq/telework_apply:
    - text: 在宅勤務の申請は、前日の17時までに勤怠システム「ツトメ帳」の勤務場所の欄から行ってください。初回のみ、作業環境チェックシートの提出が必要です。なお、ご自宅用のモニターとヘッドセットも貸し出しています。
  utter_faq/telework_days:
    - text: 在宅勤務の日数は週3日までです。試用期間中の方は週1日までとなります。育児や介護などのご事情がある場合は、所属長の承認により週5日まで認められます。
  utter_faq/password_reset:
    - text: パスワードの再設定は、ログイン画面の「お困りの方」から、社員番号と確認コードを入力して行えます。確認コードは社用スマホかメールに届きます。5回続けて間違えると、アカウントが30分間ロックされます。
  utter_faq/contact:
    - text: 担当者へのお問い合わせは、人事部が内線210、経理部が内線220、総務部が内線230、情報システム部が内線240です。受付は平日の9時から17時30分までです。
