# Model-written. The carrier, its products and its terms are invented.
version: "3.1"

intents:
  - greet
  - thanks
  - affirm
  - deny
  - out_of_scope
  - ask_plan
  - change_plan
  - ask_price
  - ask_stock
  - order_device
  - ask_option
  - add_option
  - remove_option
  - ask_shop
  - book_visit
  - inform
  - faq

entities:
  - plan
  - device
  - option
  - shop
  - day

slots:
  plan:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: plan
  device:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: device
  option:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: option
  shop:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: shop
  visit_day:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: day
  visit_purpose:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions:
          - active_loop: visit_form
            requested_slot: visit_purpose

forms:
  visit_form:
    required_slots:
      - shop
      - visit_day
      - visit_purpose

responses:
  utter_greet:
    - text: いつもご利用いただきありがとうございます。ソラネモバイルのサポートチャットです。「ナゴミプランの料金を知りたい」「カゼハの在庫はありますか」のように、ご用件を文章でご入力ください。
  utter_thanks:
    - text: お役に立てて何よりです。ただいま会員アプリでは、アンケートへのご回答でポイントを進呈するキャンペーンを実施しております。
  utter_affirm:
    - text: かしこまりました。お手続きやご質問の内容を、商品名やサービス名とあわせてご入力ください。
  utter_deny:
    - text: 承知いたしました。またのご検討をお待ちしております。ご契約内容の見直しは、いつでもこちらのチャットで承ります。
  utter_out_of_scope:
    - text: 恐れ入りますが、携帯電話以外の話題や、当社でお取り扱いのない商品についてはお答えできません。料金プラン、機種、オプション、ご請求などについてお尋ねください。
  utter_default:
    - text: 申し訳ございません、ご質問の内容を読み取れませんでした。お手数ですが、「端末保険を解除したい」のように短い文章でもう一度ご入力ください。
  utter_inform:
    - text: ありがとうございます。お調べする内容やご希望のお手続きを、もう少し詳しくお聞かせください。

  # Plans
  utter_plan_detail:
    - condition:
        - {type: slot, name: plan, value: コツブプラン}
      text: コツブプランは月額990円で、データ容量は3GBです。メールや地図が中心のお客様に最適で、容量超過後の通信速度は最大300kbpsとなります。なお、国内通話料は30秒22円のため、お電話の多い方にはかけ放題との組み合わせが人気です。
    - condition:
        - {type: slot, name: plan, value: ナゴミプラン}
      text: ナゴミプランは月額2,480円で、データ容量は20GBです。余ったデータは翌月末まで繰り越しができ、テザリングも追加料金なしでご利用いただけます。例えば標準画質の動画なら約40時間が目安です。こちらのプランへの変更をお手続きしましょうか？
    - condition:
        - {type: slot, name: plan, value: ソコナシプラン}
      text: ソコナシプランは月額4,980円で、データ容量は無制限です。テザリングのご利用は月60GBまでとなり、混雑時間帯には速度制御を行う場合がございます。大画面のルクシエとあわせて、映画やゲームを存分にお楽しみください。
    - text: どのプランについてでしょうか？
      buttons:
        - title: コツブプラン（3GB）
          payload: '/ask_plan{{"plan": "コツブプラン"}}'
        - title: ナゴミプラン（20GB）
          payload: '/ask_plan{{"plan": "ナゴミプラン"}}'
        - title: ソコナシプラン（無制限）
          payload: '/ask_plan{{"plan": "ソコナシプラン"}}'
  utter_plan_changed:
    - condition:
        - {type: slot, name: plan, value: コツブプラン}
      text: コツブプランへの変更を承りました。適用は翌月1日からで、変更手数料は無料です。繰り越し中のデータ容量は月末で消滅しますのでご注意ください。
    - condition:
        - {type: slot, name: plan, value: ナゴミプラン}
      text: ナゴミプランへの変更を承りました。適用は翌月1日からで、変更手数料は無料です。ご登録のメールアドレスに確認書面をお送りします。留守番電話などの便利なオプションもぜひご検討ください。
    - condition:
        - {type: slot, name: plan, value: ソコナシプラン}
      text: ソコナシプランへの変更を承りました。適用は翌月1日からで、変更手数料は無料です。今月分のご請求は現在のご契約内容での計算となります。
    - text: どのプランに変更なさいますか？コツブプラン、ナゴミプラン、ソコナシプランからお選びいただけます。

  # Handsets
  utter_price:
    - condition:
        - {type: slot, name: device, value: LX-9}
      text: ルクシエの本体価格は128,000円（36回払いで月々約3,560円）です。望遠カメラと有機ELディスプレイを搭載した最上位モデルです。高額な機種のため、多くのお客様が端末保険にご加入されています。
    - condition:
        - {type: slot, name: device, value: KZ-5}
      text: カゼハの本体価格は43,200円（36回払いで月々1,200円）です。重さ138gの軽量ボディで、指紋認証とタッチ決済に対応しています。充電器とケーブルは別売です。ご注文をお手続きしましょうか？
    - condition:
        - {type: slot, name: device, value: GT-2}
      text: ガンテツの本体価格は72,000円（36回払いで月々2,000円）です。防水、防塵、耐衝撃の設計で、登山や建設現場などでも安心です。軽さを重視されるお客様にはカゼハもご好評をいただいております。
    - condition:
        - {type: slot, name: device, value: PY-1}
      text: ピヨフォンの本体価格は18,000円（36回払いで月々500円）です。防犯ブザーと位置情報の通知機能を備えたお子さま向けの機種で、コツブプランでのご利用がおすすめです。ご契約には保護者の同意書が必要です。
    - text: どの機種についてでしょうか？ルクシエ、カゼハ、ガンテツ、ピヨフォンをご用意しております。
  utter_stock:
    - condition:
        - {type: slot, name: device, value: LX-9}
      text: ルクシエの在庫状況は、シルバーが残りわずか、ネイビーが入荷待ち（約2週間）です。入荷待ちのカラーもご注文順にお届けします。お急ぎの場合は、即日発送のカゼハもご検討ください。
    - condition:
        - {type: slot, name: device, value: KZ-5}
      text: カゼハの在庫状況は、ホワイト、ミント、ブラックの全色が在庫ありです。15時までのご注文は物流センターから当日発送いたします。専用ケースや保護フィルムも販売中です。
    - condition:
        - {type: slot, name: device, value: GT-2}
      text: ガンテツの在庫状況は、カーキが在庫あり、オレンジが完売です。お届けの目安は3営業日で、展示機は港町店でお試しいただけます。1台ご注文をお取りしましょうか？
    - condition:
        - {type: slot, name: device, value: PY-1}
      text: ピヨフォンの在庫状況は、イエロー、ピンクともに在庫ありで、お届けの目安は2営業日です。入学シーズンは品薄となりますので、お早めのお手続きをおすすめします。
    - text: どの機種の在庫をお調べしますか？ルクシエ、カゼハ、ガンテツ、ピヨフォンをご用意しております。
  utter_ordered:
    - condition:
        - {type: slot, name: device, value: LX-9}
      text: ルクシエのご注文を承りました。カラーとお支払い回数は、確認メールのリンクからご指定ください。万一の画面割れや水濡れに備えて、端末保険もお付けしましょうか？
    - condition:
        - {type: slot, name: device, value: KZ-5}
      text: カゼハのご注文を承りました。カラーとお支払い回数は、確認メールのリンクからご指定ください。現在お使いのSIMカードは差し替えるだけでご利用いただけます。
    - condition:
        - {type: slot, name: device, value: GT-2}
      text: ガンテツのご注文を承りました。カラーとお支払い回数は、確認メールのリンクからご指定ください。お受け取りの際は、運転免許証などの本人確認書類をご提示ください。
    - condition:
        - {type: slot, name: device, value: PY-1}
      text: ピヨフォンのご注文を承りました。カラーとお支払い回数は、確認メールのリンクからご指定ください。保護者の同意書は、同封の返信用封筒でご返送をお願いいたします。
    - text: どの機種をご注文なさいますか？ルクシエ、カゼハ、ガンテツ、ピヨフォンをご用意しております。

  # Options
  utter_option_detail:
    - condition:
        - {type: slot, name: option, value: roaming}
      text: 海外ローミングのご案内です。1日980円で、韓国、台湾、アメリカなど90の国と地域でデータ通信をご利用いただけます。料金はご利用日のみ発生します。なお、渡航先での通話はかけ放題の対象外です。ご出発前に追加しておきましょうか？
    - condition:
        - {type: slot, name: option, value: hoken}
      text: 端末保険のご案内です。月額660円で、画面割れ、水濡れ、盗難の際に年2回まで、自己負担3,000円で修理または交換をいたします。例えばルクシエの画面交換は通常38,000円ですので、大変おトクです。
    - condition:
        - {type: slot, name: option, value: kakeho}
      text: かけ放題のご案内です。月額1,650円で、国内通話が時間と回数の制限なく無料になります。国際電話や番号案内などは対象外です。お仕事でお使いの方には、留守番電話とのセットもおすすめです。
    - condition:
        - {type: slot, name: option, value: rusuden}
      text: 留守番電話のご案内です。月額330円で、圏外や電源オフの間も伝言メッセージを最大50件、7日間お預かりします。ただいま初月無料キャンペーン中です。お申し込みになりますか？
    - text: どのオプションについてでしょうか？海外ローミング、端末保険、かけ放題、留守番電話がございます。
  utter_option_added:
    - condition:
        - {type: slot, name: option, value: roaming}
      text: 海外ローミングを追加しました。現地に到着されましたら、設定画面でデータ通信をオンにしてください。海外での盗難に備えて、端末保険もあわせてご検討ください。
    - condition:
        - {type: slot, name: option, value: hoken}
      text: 端末保険を追加しました。補償の開始は明日の午前0時で、初月の料金は日割り計算です。補償規約は会員アプリの契約情報ページでご確認いただけます。
    - condition:
        - {type: slot, name: option, value: kakeho}
      text: かけ放題を追加しました。本日の通話分から適用となります。専用アプリは不要で、標準の電話アプリからそのまま発信いただけます。
    - condition:
        - {type: slot, name: option, value: rusuden}
      text: 留守番電話を追加しました。応答メッセージと呼び出し時間は、会員アプリの通話設定からご変更いただけます。
    - text: どのオプションを追加なさいますか？海外ローミング、端末保険、かけ放題、留守番電話がございます。
  utter_option_removed:
    - condition:
        - {type: slot, name: option, value: roaming}
      text: 海外ローミングを解除しました。現地通信会社からの報告の都合で、ご利用分のご請求が翌々月になる場合がございます。
    - condition:
        - {type: slot, name: option, value: hoken}
      text: 端末保険を解除しました。補償は今月末まで有効です。来月以降の故障や破損は、修理代金の全額がお客様のご負担となります。
    - condition:
        - {type: slot, name: option, value: kakeho}
      text: かけ放題を解除しました。来月1日から国内通話料は30秒22円となります。月々のお支払いを抑えたい方には、コツブプランもおすすめです。
    - condition:
        - {type: slot, name: option, value: rusuden}
      text: 留守番電話を解除しました。お預かり中の伝言メッセージは今月末に消去されますので、お早めにご確認ください。
    - text: どのオプションを解除なさいますか？海外ローミング、端末保険、かけ放題、留守番電話からお知らせください。

  # Shops
  utter_shop:
    - condition:
        - {type: slot, name: shop, value: 桜台店}
      text: 桜台店の営業時間は10時から19時で、定休日は水曜日です。場所は桜台公園の向かいで、無料駐車場とキッズスペースがございます。週末は混雑いたしますので、来店予約をお取りしましょうか？
    - condition:
        - {type: slot, name: shop, value: 港町店}
      text: 港町店の営業時間は10時から21時で、年中無休です。場所はフェリー乗り場に隣接する商業施設の2階で、駐車場は2時間まで無料です。修理カウンターを併設し、ガンテツの防水体験コーナーも開催中です。
    - condition:
        - {type: slot, name: shop, value: 本通店}
      text: 本通店の営業時間は11時から20時で、定休日は火曜日です。場所は地下鉄の3番出口から徒歩1分です。駐車場はございませんので、お車のお客様は桜台店のご利用が便利です。
    - text: 直営ショップは3店舗ございます。どちらの店舗をご案内しましょうか？
      buttons:
        - title: 桜台店
          payload: '/ask_shop{{"shop": "桜台店"}}'
        - title: 港町店
          payload: '/ask_shop{{"shop": "港町店"}}'
        - title: 本通店
          payload: '/ask_shop{{"shop": "本通店"}}'
  utter_ask_shop:
    - text: ご来店のご予約ですね。ご希望の店舗をお選びください。
      buttons:
        - title: 桜台店
          payload: '/inform{{"shop": "桜台店"}}'
        - title: 港町店
          payload: '/inform{{"shop": "港町店"}}'
        - title: 本通店
          payload: '/inform{{"shop": "本通店"}}'
  utter_ask_visit_day:
    - text: "{shop}ですね。今週は次の曜日に空きがございます。ご来店日はいつがよろしいでしょうか？"
      buttons:
        - title: 金曜日
          payload: '/inform{{"day": "金曜日"}}'
        - title: 土曜日
          payload: '/inform{{"day": "土曜日"}}'
        - title: 日曜日
          payload: '/inform{{"day": "日曜日"}}'
  utter_ask_visit_purpose:
    - text: "{visit_day}ですね。担当スタッフに申し伝えますので、当日のご用件をご入力ください。（例：機種変更の相談、名義変更）"
  utter_visit_booked:
    - text: "{shop}に{visit_day}、ご用件「{visit_purpose}」でご予約をお取りしました。当日は本人確認書類とお使いの端末をお持ちください。"
  utter_visit_stopped:
    - text: ご予約の入力を中止しました。ご予約なしでもご来店いただけますが、待ち時間が長くなる場合がございます。

  # FAQ
  utter_faq/plan_list:
    - text: 料金プランは次の3種類です。いずれも契約期間の縛りはなく、家族割引の対象です。詳しく知りたいものをお選びください。
      buttons:
        - title: コツブプラン（3GB）
          payload: '/ask_plan{{"plan": "コツブプラン"}}'
        - title: ナゴミプラン（20GB）
          payload: '/ask_plan{{"plan": "ナゴミプラン"}}'
        - title: ソコナシプラン（無制限）
          payload: '/ask_plan{{"plan": "ソコナシプラン"}}'
  utter_faq/device_list:
    - text: 現在販売中の機種は、カメラが自慢のルクシエ、軽量のカゼハ、頑丈なガンテツ、お子さま向けのピヨフォンです。いずれも送料無料で、1年間のメーカー保証が付いております。
  utter_faq/option_list:
    - text: ご用意しているオプションは次のとおりです。お申し込みと解除の手数料は無料です。
      buttons:
        - title: 海外ローミング
          payload: '/ask_option{{"option": "roaming"}}'
        - title: 端末保険
          payload: '/ask_option{{"option": "hoken"}}'
        - title: かけ放題
          payload: '/ask_option{{"option": "kakeho"}}'
        - title: 留守番電話
          payload: '/ask_option{{"option": "rusuden"}}'
  utter_faq/bill_check:
    - text: ご請求額の確認は、会員アプリの「ご利用明細」から過去12か月分まで可能です。通話料、オプション料金、端末の分割代金などの内訳もご覧いただけます。紙の請求書の発行は1通220円です。
  utter_faq/bill_date:
    - text: ご請求の引き落とし日は毎月26日（月末締め）で、金融機関の休業日にあたる場合は翌営業日です。残高不足の際は、コンビニ用の払込票をご登録の住所へお送りします。
  utter_faq/bill_method:
    - text: お支払い方法はクレジットカードまたは口座振替からお選びいただけます。ご変更は会員アプリの「お客様情報」で承ります。口座振替の場合、金融機関の審査に1か月ほどかかります。
  utter_faq/sim_how:
    - text: SIMカードの再発行手続きは、会員アプリまたは直営ショップで承ります。運転免許証などの本人確認書類をご用意ください。対応機種をお持ちでしたら、配送不要のeSIMも便利です。
  utter_faq/sim_fee:
    - text: SIMカードの再発行手数料は3,300円で、翌月のご請求に合算いたします。ICチップの初期不良や自然故障の場合は無料です。
  utter_faq/sim_time:
    - text: SIMカードのお届け日数は、お申し込みから2〜4日です。転送不要の宅配便でご契約住所へお送りします。お急ぎの場合は、直営ショップで即日お渡しが可能です。
  utter_faq/esim_how:
    - text: eSIMへの切り替え手順は、会員アプリでお申し込みのうえ、表示されるQRコードを読み取るだけで、15分ほどで完了します。無線LAN環境が必要です。なお、ピヨフォンは対象外です。
  utter_faq/esim_fee:
    - text: eSIMの発行手数料は、オンラインでのお手続きなら無料、店頭では2,200円です。機種変更にともなうプロファイルの再発行も同額です。
  utter_faq/lost_stop:
    - text: ご心配のこととお察しいたします。紛失・盗難時の回線停止は、会員サイトまたは緊急ダイヤルで24時間、無料で承ります。警察への遺失届と、電子マネーの利用停止もお忘れなくお願いいたします。
  utter_faq/lost_resume:
    - text: 回線の利用再開は、会員サイトの「緊急のお手続き」から無料で承ります。契約時の暗証番号をご入力のうえ、端末を再起動してください。通常10分ほどで通話と通信が可能になります。
  utter_faq/repair_how:
    - text: ご不便をおかけしております。修理のお申し込みは、港町店の修理カウンターまたは郵送キットで承ります。写真や連絡先などのデータは初期化されますので、事前のバックアップをお願いいたします。
  utter_faq/repair_fee:
    - text: 修理代金の目安は、バッテリー交換が8,800円、画面交換が15,000円から、基板交換が30,000円からです。端末保険にご加入のお客様は、自己負担3,000円のみとなります。
  utter_faq/repair_time:
    - text: 修理期間の目安は7日から10日です。お預かり中は代替機（カゼハなど）を無料でお貸し出しいたします。部品の在庫や大型連休の影響で、日数が延びる場合がございます。
  utter_faq/mnp_how:
    - text: 他社からのお乗り換え手続きには、MNP予約番号、本人確認書類、クレジットカードをご用意ください。電話番号はそのままで、オンラインなら最短当日に開通します。今ならナゴミプランが3か月間半額です。
  utter_faq/mnp_fee:
    - text: お乗り換え時の事務手数料は3,300円で、オンラインでのお申し込みなら無料です。現在の通信会社の違約金や端末の残債については、各社の窓口へご確認ください。
  utter_faq/quit_how:
    - text: 回線の解約手続きは、会員サイトまたは直営ショップで承ります。電話番号とポイントは失効いたします。料金がご負担でしたら、月額990円のコツブプランで番号を残す方法もございます。
  utter_faq/quit_fee:
    - text: 解約時の違約金はございません。ただし、最終月の基本料金は日割りにならず、端末の分割代金の残額は引き続きお支払いいただきます。
  utter_faq/signal:
    - text: 電波がつながりにくい場合は、機内モードの切り替え、端末の再起動、SIMカードの抜き差しを順にお試しください。基地局の工事や通信障害の情報は、公式サイトのお知らせ欄に掲載しております。
  utter_faq/operator:
    - text: オペレーターにおつなぎいたします。有人チャットの受付時間は9時から20時です。ご契約の電話番号と暗証番号をお手元にご用意のうえ、そのままお待ちください。

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
