# Model-written.
- names: {A: &goods [電子レンジ, 加湿器, 扇風機, ドライヤー, 洗濯機, ホットプレート, 空気清浄機, 電動歯ブラシ, ワイヤレスイヤホン, 本棚, 腕時計, ベビーカー], B: *goods, C: *goods}
  turns:
  - user: <A>の値段を教えて
  - bot: <A>は税込12,800円です。送料は無料で、メーカー保証が一年付きます。
  - user: <B>【+の値段】は？
  - bot: <B>は8,900円です。
  - user: じゃあ<C>【+の値段】は
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>の在庫ある？
  - bot: はい、倉庫に三台ございます。店頭での受け取りもお選びいただけます。
  - user: <B>【+の在庫】も【+ある】
  - bot: ございます。
  - user: ありがと
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>はいくらですか
  - bot: "9,800円です。ポイントは1%付きます。"
  - user: <B>は【+いくらですか】？
  - bot: "15,000円です。"
  - user: 高いので買いません
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>の納期を知りたいです
  - bot: 通常は三営業日以内に発送します。
  - user: あ、それじゃなくて<B>【+の納期を知りたいです】
  - bot: 一週間ほどです。
  - user: 【<B>の】送料は？
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>を返品したいです
  - bot: かしこまりました。注文番号とレシートをご用意ください。
  - user: あと<B>も【+返品したいです】
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>を注文したい
  - bot: <A>ですね。ご注文を確定してよろしいですか？
  - user: いや、<B>【+を注文したい】
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>のサイズは？
  - bot: 幅45cm、奥行き38cmです。設置には壁との隙間が必要です。
  - user: 【<A>の】重さは？
  - bot: "12kgです。"
  - user: <B>【+の重さ】は？
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>の保証期間を教えてください
  - bot: ご購入日から一年間です。延長保証もございます。
  - user: <B>【+の保証期間】はどうですか？
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>の色は何がありますか
  - bot: 白と黒の二色です。
  - user: 間違えました、<B>【+の色】です
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>を修理に出したい
  - bot: 承知しました。保証書はお持ちですか？
  - user: ごめん、<A>じゃなくて<B>【+を修理に出したい】
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>って置いてますか
  - bot: はい、二階の売り場にございます。
  - user: <B>は【+置いてますか】？
  - bot: 申し訳ございません、お取り扱いがありません。
  - user: そうですか、残念
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>の口コミが見たい
  - bot: 平均評価は4.3です。静音性を褒める声が多いです。
  - user: <B>【+の口コミ】も【+見たい】
- names: {A: &papers [住民票, 戸籍謄本, 印鑑証明書, 課税証明書, 納税証明書, 在学証明書, 残高証明書, 診断書], B: *papers}
  turns:
  - user: <A>の手数料はいくらですか
  - bot: <A>の手数料は300円です。窓口では本人確認書類をご提示ください。
  - user: <B>【+の手数料】は？
  - bot: "450円です。"
  - user: 郵送でも【<B>を】請求できますか
- names: {A: *papers, B: *papers}
  turns:
  - user: <A>はコンビニで取れますか
  - bot: マイナンバーカードがあれば取得できます。利用時間は6時半から23時です。
  - user: <B>も【+コンビニで取れますか】？
- names: {A: *papers, B: *papers}
  turns:
  - user: <A>の発行に必要な書類を教えて
  - bot: 申請書と運転免許証などの本人確認書類です。
  - user: 違う、<B>【+の発行に必要な書類を教えて】
- names: {A: *papers, B: *papers}
  turns:
  - user: <A>の申請方法を知りたい
  - bot: 市民課の窓口で申請書をご記入ください。代理人の場合は委任状が必要です。
  - user: <B>【+の申請方法】だと？
- names: {A: *papers, B: *papers}
  turns:
  - user: <A>を二通ください
  - bot: かしこまりました。
  - user: それと<B>も【+二通ください】
- names: {A: *papers, B: *papers}
  turns:
  - user: <A>の有効期限ってありますか
  - bot: 提出先によりますが、三か月とされることが多いです。
  - user: じゃあ<B>【+の有効期限】の場合は？
- names: {A: &plans [学割プラン, ファミリープラン, 年間パスポート, 回数券, 月額コース, プレミアム会員, 医療保険, 火災保険], B: *plans}
  turns:
  - user: <A>の料金を教えてください
  - bot: 月額2,980円です。初月は事務手数料がかかります。
  - user: <B>【+の料金】なら？
  - bot: 月額4,500円です。
  - user: じゃあ【<B>を】申し込みます
- names: {A: *plans, B: *plans}
  turns:
  - user: <A>を解約したいんですが
  - bot: マイページの契約内容からお手続きいただけます。
  - user: すみません、<A>ではなく<B>【+を解約したいんですが】
- names: {A: *plans, B: *plans}
  turns:
  - user: <A>の対象年齢は？
  - bot: "25歳以下の方が対象です。"
  - user: <B>【+の対象年齢】の方は？
- names: {A: &foods [醤油ラーメン, マルゲリータ, 唐揚げ定食, カフェラテ, チーズケーキ, 天ぷらうどん, ハンバーグ弁当], B: *foods}
  turns:
  - user: <A>のカロリーどれくらい？
  - bot: 約650kcalです。塩分は3.2gです。
  - user: <B>【+のカロリー】は？
  - bot: "480kcalです。"
  - user: じゃあそれ【=<B>】にする
- names: {A: *foods, B: *foods}
  turns:
  - user: <A>は持ち帰りできる？
  - bot: はい、容器代が30円かかります。
  - user: <B>は【+持ち帰りできる】？
- names: {A: *foods, B: *foods}
  turns:
  - user: <A>を一つお願いします
  - bot: かしこまりました。
  - user: あ、やっぱり<B>【+を一つお願いします】
- names: {A: &classes [ヨガ教室, 英会話レッスン, 陶芸体験, 料理教室, 人間ドック, 水泳スクール, 就職セミナー], B: *classes}
  turns:
  - user: <A>の日程を教えて
  - bot: 毎週水曜日の19時からです。会場は本館の三階です。
  - user: <B>【+の日程】もお願いします
- names: {A: *classes, B: *classes}
  turns:
  - user: <A>を予約したいです
  - bot: ご希望の日時を教えてください。
  - user: あっ違います、<B>【+を予約したいです】
- names: {A: &places [中央図書館, 市民プール, 北口支店, みどり病院, 東部体育館, 科学館, 駅前クリニック], B: *places}
  turns:
  - user: <A>の営業時間を教えてください
  - bot: 平日は9時から20時、土日は17時までです。
  - user: <B>【+の営業時間】は？
  - bot: "10時から18時です。"
  - user: 【<B>の】駐車場は？
  - bot: "20台分ございます。"
  - user: どうも
- names: {A: *places, B: *places}
  turns:
  - user: <A>への行き方が知りたい
  - bot: 駅の東口から3番のバスに乗ってください。
  - user: <B>って何ですか
- names: {A: *places, B: *places}
  turns:
  - user: <A>の電話番号は
  - bot: "03-1234-5678です。"
  - user: そっちじゃなくて<B>【+の電話番号は】
- names: {A: *places}
  turns:
  - user: <A>は何時まで開いてる？
  - bot: "19時までです。入館は閉館の30分前までにお願いします。"
  - user: 日曜日は【+何時まで開いてる】？
- names: {A: &cities [仙台, 金沢, 福岡, 札幌, 広島, 長崎, 松本], B: *cities, C: *cities}
  turns:
  - user: <A>の天気は？
  - bot: <A>は晴れ、最高気温は22度の予報です。
  - user: <B>【+の天気】は？
  - bot: くもりです。
  - user: <C>【+の天気】も
- names: {A: *cities}
  turns:
  - user: 明日の<A>の天気を教えて
  - bot: 雨のち晴れです。傘をお持ちください。
  - user: 明後日【+の<A>の天気】は？
- names: {A: *cities, B: *cities}
  turns:
  - user: <A>までの運賃を調べて
  - bot: 自由席で8,360円です。
  - user: いや<B>【+までの運賃を調べて】
- names: {A: &works [『星を継ぐ人』, 『海辺の約束』, 「夜明けの図書室」, 『ラスト・トレイン』, 「猫と暮らせば」, 『青の時代へ』], B: *works}
  turns:
  - user: <A>の上映時間を教えて
  - bot: "128分です。字幕版と吹き替え版がございます。"
  - user: <B>【+の上映時間】は？
- names: {A: *works, B: *works}
  turns:
  - user: <A>は借りられますか
  - bot: 貸出中で、予約が三件入っています。
  - user: じゃあ<B>は【+借りられますか】？
- turns:
  - user: ペットボトルの収集日はいつですか
  - bot: 毎週木曜日です。ラベルとキャップは外してください。
  - user: 段ボール【+の収集日】は？
  - bot: 第二水曜日です。
  - user: 乾電池【+の収集日】は
- turns:
  - user: 内科の受付時間を教えてください
  - bot: 午前8時半から11時半です。初診の方は保険証をお持ちください。
  - user: 皮膚科【+の受付時間】は？
- turns:
  - user: ドルのレートを教えて
  - bot: "1ドル148円です。"
  - user: ユーロ【+のレート】も【+教えて】
- turns:
  - user: 大人はいくらですか
  - bot: "1,800円です。"
  - user: 子供は【+いくらですか】？
- turns:
  - user: 犬は連れて行けますか
  - bot: ケージに入れていただければ可能です。
  - user: 猫は【+連れて行けますか】？
- turns:
  - user: パスワードを変更したい
  - bot: 設定画面のセキュリティから変更できます。
  - user: メールアドレスも【+変更したい】
- turns:
  - user: 風邪をひいてしまって
  - bot: お大事になさってください。温かくしてお休みくださいね。
  - user: あなたは？
- turns:
  - user: 昨日は映画を見てきたんだ
  - bot: いいですね。映画館の大きな画面は迫力がありますよね。
  - user: ポップコーンも食べた
- turns:
  - user: 今日はカレーを作りました
  - bot: おいしそうですね。
  - user: そちらは？
- turns:
  - user: ノートパソコンを探しています
  - bot: ご予算はいくらですか？
  - user: いや、【予算は】10万円
- turns:
  - user: 自転車が欲しいです
  - bot: どなたがお使いになりますか？
  - user: 息子です
