# Model-written. The club, its branches and its terms are invented.
version: "3.1"

intents:
  [smalltalk, thanks, affirm, deny, inform, plan_price, plan_join, lesson_schedule, lesson_book, lesson_cancel,
   branch_hours, branch_access, facility_info, rental_fee, trial_book, faq]

entities:
  - plan: {influence_conversation: false}
  - lesson: {influence_conversation: false}
  - branch: {influence_conversation: false}
  - facility: {influence_conversation: false}
  - rental: {influence_conversation: false}
  - day: {influence_conversation: false}

slots:
  plan:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: plan}]
  lesson:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: lesson}]
  branch:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: branch}]
  facility:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: facility}]
  rental:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: rental}]
  trial_branch:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: branch, conditions: [active_loop: trial_form]}]
  trial_day:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: day, conditions: [active_loop: trial_form]}]
  trial_name:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_text, conditions: [{active_loop: trial_form, requested_slot: trial_name}]}

forms:
  trial_form:
    required_slots: [trial_branch, trial_day, trial_name]

responses:
  utter_smalltalk:
    - text: お声がけありがとうございます。ソラミネスポーツクラブの受付です。「ナイト会員の会費」「ヨガの予約」「月見坂店の営業時間」のようにご入力ください。
  utter_thanks:
    - text: どういたしまして。スタッフ一同、ご来館を心よりお待ちしております。
  utter_affirm:
    - text: かしこまりました。続けてご用件をお聞かせください。
  utter_deny:
    - text: 承知いたしました。またご希望がございましたら、いつでもお申し付けください。
  utter_inform:
    - text: 恐れ入りますが、料金、時間、ご予約など、お知りになりたい内容をお聞かせいただけますか？
  utter_default:
    - text: 申し訳ございません、ご用件を読み取れませんでした。言い方を変えてお試しいただくか、フロントのスタッフまでお問い合わせください。

  utter_plan_price:
    - condition: [{type: slot, name: plan, value: レギュラー会員}]
      text: レギュラー会員の月会費は税込11,000円です。全店舗のマシンジム、プール、スタジオを曜日や時間帯の制限なくお使いいただけます。初回のみ、入会金3,300円と事務手数料1,100円を別途頂戴いたします。
    - condition: [{type: slot, name: plan, value: デイタイム会員}]
      text: デイタイム会員の月会費は税込7,700円です。平日の開館から17時までが対象で、時間外のご来館には1回880円の追加料金がかかります。なお、お仕事帰りの方にはナイト会員もご好評をいただいております。
    - condition: [{type: slot, name: plan, value: ナイト会員}]
      text: ナイト会員の月会費は税込6,600円です。平日の19時から閉館までが対象で、今月は入会金無料のキャンペーンを実施しております。このままお申し込みの手順をご案内しましょうか？
    - condition: [{type: slot, name: plan, value: ホリデー会員}]
      text: ホリデー会員の月会費は税込5,500円です。土日と祝日は終日ご利用いただけますので、たとえば午前中にヨガ、午後にサウナといった過ごし方もお楽しみいただけます。
    - text: 月会費は会員種別によって異なります。どの種別の料金をお調べしましょうか？
      buttons:
        - {title: レギュラー会員, payload: '/plan_price{{"plan": "レギュラー会員"}}'}
        - {title: デイタイム会員, payload: '/plan_price{{"plan": "デイタイム会員"}}'}
        - {title: ナイト会員, payload: '/plan_price{{"plan": "ナイト会員"}}'}
        - {title: ホリデー会員, payload: '/plan_price{{"plan": "ホリデー会員"}}'}
  utter_plan_join:
    - condition: [{type: slot, name: plan, value: レギュラー会員}]
      text: レギュラー会員へのご入会は、各店のフロントまたは公式サイトで承ります。運転免許証などの本人確認書類と、キャッシュカードかクレジットカードをご用意ください。お手続きの当日からご利用いただけます。
    - condition: [{type: slot, name: plan, value: デイタイム会員}]
      text: デイタイム会員へのご入会は、各店のフロントまたは公式サイトで承ります。本人確認書類とキャッシュカードをご用意ください。70歳以上のお客様には、健康状態の申告書もお願いしております。
    - condition: [{type: slot, name: plan, value: ナイト会員}]
      text: ナイト会員へのご入会は、閉館の1時間前まで各店のフロントで承ります。本人確認書類とキャッシュカードをご用意ください。公式サイトで事前登録をお済ませいただくと、10分ほどで完了いたします。
    - condition: [{type: slot, name: plan, value: ホリデー会員}]
      text: ホリデー会員へのご入会は、各店のフロントまたは公式サイトで承ります。本人確認書類とキャッシュカードをご用意ください。週末の窓口は混み合いますので、お時間に余裕をもってお越しください。
    - text: ご入会のご検討、誠にありがとうございます。どの種別でお申し込みになりますか？
      buttons:
        - {title: レギュラー会員, payload: '/plan_join{{"plan": "レギュラー会員"}}'}
        - {title: デイタイム会員, payload: '/plan_join{{"plan": "デイタイム会員"}}'}
        - {title: ナイト会員, payload: '/plan_join{{"plan": "ナイト会員"}}'}
        - {title: ホリデー会員, payload: '/plan_join{{"plan": "ホリデー会員"}}'}

  utter_lesson_schedule:
    - condition: [{type: slot, name: lesson, value: ヨガ}]
      text: ヨガの開講日は毎週火曜日の19時30分と土曜日の10時で、1回60分です。呼吸法と基本のポーズが中心で、マットはスタジオに備え付けがございます。次回のお席をお取りしましょうか？
    - condition: [{type: slot, name: lesson, value: ピラティス}]
      text: ピラティスの開講日は毎週水曜日の11時と金曜日の20時で、1回45分です。体幹の強化と姿勢の改善を目的としたクラスで、ヨガと併せて受講される方も多くいらっしゃいます。
    - condition: [{type: slot, name: lesson, value: アクアビクス}]
      text: アクアビクスの開講日は毎週月曜日と木曜日の13時で、1回40分です。会場はプールの第1コースで、膝や腰への負担が少ない運動です。水着とスイムキャップをご持参ください。
    - condition: [{type: slot, name: lesson, value: キックボクシング}]
      text: キックボクシングの開講日は毎週木曜日の20時と日曜日の15時で、1回50分です。ミット打ちが中心で、対人の試合形式はございません。定員まで残りわずかですが、ご予約をお入れしましょうか？
    - text: 時間割はクラスごとに異なります。どのクラスの日程をお調べしましょうか？
  utter_lesson_book:
    - condition: [{type: slot, name: lesson, value: ヨガ}]
      text: ヨガのご予約を承りました。次回の開始10分前までに第1スタジオへお越しください。お飲み物とタオルをお持ちいただくと安心です。
    - condition: [{type: slot, name: lesson, value: ピラティス}]
      text: ピラティスのご予約を承りました。次回の開始10分前までに第2スタジオへお越しください。裸足で行いますので、シューズは必要ございません。
    - condition: [{type: slot, name: lesson, value: アクアビクス}]
      text: アクアビクスのご予約を承りました。シャワーをお済ませのうえ、次回の開始5分前までにプールサイドへお集まりください。アクセサリーや腕時計はお外しください。
    - condition: [{type: slot, name: lesson, value: キックボクシング}]
      text: キックボクシングのご予約を承りました。次回の開始10分前までに第1スタジオへお越しください。グローブは担当のインストラクターがご用意いたします。
    - text: ありがとうございます。どのクラスをご予約になりますか？
      buttons:
        - {title: ヨガ, payload: '/lesson_book{{"lesson": "ヨガ"}}'}
        - {title: ピラティス, payload: '/lesson_book{{"lesson": "ピラティス"}}'}
        - {title: アクアビクス, payload: '/lesson_book{{"lesson": "アクアビクス"}}'}
        - {title: キックボクシング, payload: '/lesson_book{{"lesson": "キックボクシング"}}'}
  utter_lesson_cancel:
    - condition: [{type: slot, name: lesson, value: ヨガ}]
      text: ヨガのご予約を取り消しました。キャンセル料はかかりません。空いたお席は、キャンセル待ちのお客様へお回しいたします。
    - condition: [{type: slot, name: lesson, value: ピラティス}]
      text: ピラティスのご予約を取り消しました。キャンセル料はかかりません。ご都合のよい回がございましたら、改めてお申し付けください。
    - condition: [{type: slot, name: lesson, value: アクアビクス}]
      text: アクアビクスのご予約を取り消しました。キャンセル料はかかりません。担当のコーチには、こちらから申し伝えます。
    - condition: [{type: slot, name: lesson, value: キックボクシング}]
      text: キックボクシングのご予約を取り消しました。キャンセル料はかかりません。人気のクラスのため、お取り直しの際はお早めにご連絡ください。
    - text: ご連絡ありがとうございます。どのクラスのお取り消しでしょうか？

  utter_branch_hours:
    - condition: [{type: slot, name: branch, value: 月見坂店}]
      text: 月見坂店の営業時間は、平日が7時から23時、土日と祝日が9時から21時です。最終入館は閉館の30分前で、毎月15日と年末年始は設備点検のため休館いたします。
    - condition: [{type: slot, name: branch, value: 風花台店}]
      text: 風花台店の営業時間は、平日が9時から22時、土日と祝日が9時から19時です。毎週金曜日は休館日となりますので、お近くの月見坂店をご利用ください。
    - condition: [{type: slot, name: branch, value: 汐鳴港店}]
      text: 汐鳴港店の営業時間は、曜日を問わず6時から24時で、休館日は元日のみです。早朝と深夜はスタッフが不在のため、入口の読み取り機に会員証をかざしてご入館ください。
    - text: 開館と閉館の時刻は店舗ごとに異なります。どちらの店舗の時間をお調べしましょうか？
      buttons:
        - {title: 月見坂店, payload: '/branch_hours{{"branch": "月見坂店"}}'}
        - {title: 風花台店, payload: '/branch_hours{{"branch": "風花台店"}}'}
        - {title: 汐鳴港店, payload: '/branch_hours{{"branch": "汐鳴港店"}}'}
  utter_branch_access:
    - condition: [{type: slot, name: branch, value: 月見坂店}]
      text: 月見坂店への行き方をご案内します。月見坂駅の東口から徒歩3分、郵便局の向かいのビルの4階です。専用の駐車場はございませんので、お車の方には風花台店をおすすめしております。
    - condition: [{type: slot, name: branch, value: 風花台店}]
      text: 風花台店への行き方をご案内します。風花台駅から循環バスで8分、公園前の停留所のすぐ隣です。80台分の駐車場と屋根付きの駐輪場を、3時間まで無料でお使いいただけます。
    - condition: [{type: slot, name: branch, value: 汐鳴港店}]
      text: 汐鳴港店への行き方をご案内します。汐鳴港駅の南口から海沿いの遊歩道を徒歩7分、フェリー乗り場の手前です。提携の駐車場は、駐車券のご提示で2時間まで無料になります。
    - text: 道順と駐車場をご案内いたします。どちらの店舗へお越しになりますか？
      buttons:
        - {title: 月見坂店, payload: '/branch_access{{"branch": "月見坂店"}}'}
        - {title: 風花台店, payload: '/branch_access{{"branch": "風花台店"}}'}
        - {title: 汐鳴港店, payload: '/branch_access{{"branch": "汐鳴港店"}}'}

  utter_facility_info:
    - condition: [{type: slot, name: facility, value: プール}]
      text: プールのご利用案内です。全店に25メートル6コースの温水プールがあり、追加料金なしで閉館の30分前までお使いいただけます。水着とスイムキャップの着用をお願いしております。平日の午後は比較的すいております。
    - condition: [{type: slot, name: facility, value: サウナ}]
      text: サウナのご利用案内です。全店の男女の浴室に90度のドライサウナと水風呂があり、追加料金なしで閉館の30分前までお使いいただけます。雑誌やスマートフォンの持ち込みはご遠慮ください。20時前後は混み合います。
    - condition: [{type: slot, name: facility, value: マシンジム}]
      text: マシンジムのご利用案内です。全店にランニングマシン、バイク、ダンベルなどをそろえ、追加料金なしで閉館までお使いいただけます。室内用のシューズが必要です。初めての方には、スタッフが器具の使い方をご説明いたします。
    - condition: [{type: slot, name: facility, value: 大浴場}]
      text: 大浴場のご利用案内です。全店に炭酸泉とジェットバスがあり、追加料金なしで閉館の15分前までお使いいただけます。シャンプー、ボディソープ、ドライヤーは備え付けがございますが、タオルはご持参ください。
    - text: 館内にはプール、サウナ、マシンジム、大浴場がございます。どの設備についてご案内しましょうか？
  utter_rental_fee:
    - condition: [{type: slot, name: rental, value: タオル}]
      text: タオルのレンタル料は、大小2枚の組で1回220円です。フロントでお受け取りのうえ、お帰りの際は更衣室の出口にある回収箱へお戻しください。
    - condition: [{type: slot, name: rental, value: シューズ}]
      text: シューズのレンタル料は1回330円で、サイズは22センチから29センチまでございます。ご返却はフロントへお願いいたします。靴下は貸し出しておりませんので、ご持参いただくか売店でお求めください。
    - condition: [{type: slot, name: rental, value: ウェア}]
      text: ウェアのレンタル料は、Tシャツとハーフパンツの上下で1回440円です。サイズはSからXLまでございます。タオルやシューズとご一緒にお借りになる方も多くいらっしゃいます。
    - condition: [{type: slot, name: rental, value: 水着}]
      text: 水着のレンタル料は、スイムキャップ付きで1回550円です。男女ともSからLLまでございます。ゴーグルは衛生上の理由から、売店での販売のみとなります。
    - text: 貸し出し品はタオル、シューズ、ウェア、水着の4点です。どちらをお借りになりますか？

  utter_ask_trial_branch:
    - text: 体験のお申し込みをありがとうございます。ご希望の店舗をお選びください。
      buttons:
        - {title: 月見坂店, payload: '/inform{{"branch": "月見坂店"}}'}
        - {title: 風花台店, payload: '/inform{{"branch": "風花台店"}}'}
        - {title: 汐鳴港店, payload: '/inform{{"branch": "汐鳴港店"}}'}
  utter_ask_trial_day:
    - text: "{trial_branch}での体験ですね。ご来館の曜日はいつがよろしいでしょうか？"
      buttons:
        - {title: 水曜日, payload: '/inform{{"day": "水曜日"}}'}
        - {title: 土曜日, payload: '/inform{{"day": "土曜日"}}'}
        - {title: 日曜日, payload: '/inform{{"day": "日曜日"}}'}
  utter_ask_trial_name:
    - text: "{trial_day}のご来館ですね。最後に、お越しになる方のお名前をお聞かせください。"
  utter_trial_booked:
    - text: "お名前は「{trial_name}」、{trial_branch}、{trial_day}で体験を受け付けました。当日はフロントでお声がけください。担当のスタッフが館内をご案内いたします。"
  utter_trial_stopped:
    - text: 承知いたしました。体験のお申し込みは中止いたします。またの機会をお待ちしております。

  utter_faq/list_plans:
    - text: 会員種別は次の4つです。ご利用になる曜日と時間帯に合わせてお選びください。
      buttons:
        - {title: レギュラー会員, payload: '/plan_price{{"plan": "レギュラー会員"}}'}
        - {title: デイタイム会員, payload: '/plan_price{{"plan": "デイタイム会員"}}'}
        - {title: ナイト会員, payload: '/plan_price{{"plan": "ナイト会員"}}'}
        - {title: ホリデー会員, payload: '/plan_price{{"plan": "ホリデー会員"}}'}
  utter_faq/list_lessons:
    - text: 現在のクラスは、ヨガ、ピラティス、アクアビクス、キックボクシングの4種類です。いずれも受講料は月会費に含まれており、初心者の方も歓迎しております。気になるものはございますか？
  utter_faq/list_branches:
    - text: 店舗は市内に3か所ございます。会員の方は、どの店舗もご利用いただけます。
      buttons:
        - {title: 月見坂店, payload: '/branch_access{{"branch": "月見坂店"}}'}
        - {title: 風花台店, payload: '/branch_access{{"branch": "風花台店"}}'}
        - {title: 汐鳴港店, payload: '/branch_access{{"branch": "汐鳴港店"}}'}
  utter_faq/pause_how:
    - text: 休会のお手続きは、前月の10日までにフロントまたは会員ページで承ります。会員証をご用意ください。けが、出産、長期の出張など理由は問わず、最長で6か月までお休みいただけます。
  utter_faq/pause_fee:
    - text: 休会中の費用は、在籍管理料として月額1,100円です。通常の月会費は発生せず、復帰の際の入会金もかかりません。診断書や母子手帳をご提示の場合は免除いたします。
  utter_faq/leave_how:
    - text: 退会のお手続きは、最終利用月の10日までに、ご本人が会員証をお持ちのうえフロントでお願いいたします。お電話では承っておりません。なお、一時的なご事情でしたら休会の制度もございます。
  utter_faq/leave_fee:
    - text: 退会時の費用は、原則としてかかりません。ただし、キャンペーンでのご入会から6か月未満の場合は、違約金5,500円を頂戴いたします。月会費の日割りでの返金はいたしかねます。
  utter_faq/locker_how:
    - text: 契約ロッカーのお申し込みは、各店のフロントで承ります。会員証をお持ちいただければ、その日に鍵をお渡しいたします。シューズやシャンプーなどは置いたままにできますが、貴重品と食品はご遠慮ください。
  utter_faq/locker_fee:
    - text: 契約ロッカーの使用料は、小型が月額880円、大型が月額1,650円で、月会費と合わせてのご請求となります。ただいま空きがございますが、お申し込みの方法をご案内しましょうか？
  utter_faq/personal_how:
    - text: パーソナルトレーニングのお申し込みは、前日の20時までに会員ページまたはフロントで承ります。トレーナーのご指名も可能です。初回は体組成の測定と、減量や筋力向上といった目標の聞き取りを行います。
  utter_faq/personal_fee:
    - text: パーソナルトレーニングの料金は、1回60分で6,600円、8回分の回数券で48,400円です。指名料はいただいておりません。食事のアドバイスやストレッチの指導も含まれます。
  utter_faq/card_how:
    - text: 会員証の再発行は、各店のフロントで即日承ります。運転免許証などの本人確認書類をお持ちください。古いカードは、不正利用の防止のため、その場で無効にいたします。
  utter_faq/card_fee:
    - text: 会員証の発行手数料は、紛失や破損の場合、1枚550円です。磁気の不良や氏名の変更による交換は無料で承ります。
  utter_faq/trial_fee:
    - text: 体験の参加費は1回1,100円で、当日にご入会いただくと全額をお返しいたします。マシンジム、プール、大浴場を2時間ほどお試しいただけます。よろしければ、体験のご予約をお取りしましょうか？
  utter_faq/trial_bring:
    - text: 体験の持ち物は、本人確認書類、運動のできる服装、室内用のシューズ、お飲み物です。泳がれる方は水着もお持ちください。タオルは無料でお貸しいたします。
  utter_faq/not_offered:
    - text: あいにく、そちらは当クラブではお取り扱いがございません。ご要望として運営の担当者に申し伝えます。
