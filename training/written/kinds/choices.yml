# Model-written.
- names: {A: &goods [電子レンジ, 加湿器, 扇風機, ドライヤー, 洗濯機, ホットプレート, 空気清浄機, 電動歯ブラシ, ワイヤレスイヤホン, 本棚, 腕時計, ベビーカー], B: *goods, C: *goods}
  turns:
  - user: おすすめある？
  - bot: <A>と<B>と<C>がございます。どれになさいますか？
  - user: "2つ目の【=<B>】で"
  - bot: <B>ですね。ご注文を確定しますか？
  - user: はい
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: 売れ筋を教えて
  - bot: 今週の人気は、<A>、<B>、<C>です。
  - user: 真ん中のやつ【=<B>】はいくら？
  - bot: "7,800円です。"
  - user: 最後の【=<C>】は？
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: セール品は？
  - bot: "1. <A> 5,980円\n2. <B> 12,800円\n3. <C> 3,480円"
  - user: 一番安いの【=<C>】をください
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: 何が残ってる？
  - bot: ①<A> ②<B> ③<C> からお選びください。
  - user: ③【=<C>】で
- names: {A: *goods, B: *goods}
  turns:
  - user: どっちがいいかな
  - bot: <A>は9,800円、<B>は14,800円です。
  - user: 安い方【=<A>】にします
- names: {A: *goods, B: *goods}
  turns:
  - user: 贈り物を探してます
  - bot: <A>か<B>はいかがでしょうか。
  - user: 両方【=<A>】【=<B>】ください
- names: {A: *goods, B: *goods}
  turns:
  - user: 贈り物を探してます
  - bot: <A>と<B>が人気です。
  - user: 一つください
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: 新商品は？
  - bot: "・<A>\n・<B>\n・<C>"
  - user: 一番上の【=<A>】が気になる
  - bot: ありがとうございます。
  - user: 下から2番目【=<B>】も見せて
- names: {A: *goods, B: *goods}
  turns:
  - user: <A>と<B>で迷ってます
  - bot: どちらも人気の商品です。
  - user: 前者【=<A>】の値段は？
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: 候補を出して
  - bot: <A>、<B>、<C>の3点がございます。
  - user: "3番目【=<C>】"
- names: {A: *goods, B: *goods}
  turns:
  - user: 候補を出して
  - bot: 番号でお答えください。1) <A> 2) <B>
  - user: "2【=<B>】"
- names: {A: *goods, B: *goods}
  turns:
  - user: 在庫を知りたい
  - bot: <A>と<B>がございます。
  - user: 最初の日に届けてほしい
- names: {A: *goods, B: *goods}
  turns:
  - user: 在庫を知りたい
  - bot: <A>と<B>がございます。
  - user: 最後に一つ聞いてもいいですか
- names: {A: *goods, B: *goods}
  turns:
  - user: 在庫を知りたい
  - bot: <A>と<B>がございます。
  - user: 前のお店では売り切れでした
- names: {A: &papers [住民票, 戸籍謄本, 印鑑証明書, 課税証明書, 納税証明書, 在学証明書, 残高証明書, 診断書], B: *papers}
  turns:
  - user: 証明書がほしい
  - bot: <A>と<B>のどちらが必要ですか？
  - user: 後者【=<B>】です
- names: {A: *papers, B: *papers}
  turns:
  - user: 証明書がほしい
  - bot: <A>ですか、それとも<B>ですか？
  - user: 最初のほう【=<A>】
- names: {A: *papers, B: *papers}
  turns:
  - user: 証明書がほしい
  - bot: <A>と<B>のどちらでしょうか。
  - user: どっち【=<A>】【=<B>】もお願いします
- names: {A: *papers, B: *papers}
  turns:
  - user: 手数料は？
  - bot: <A>は300円です。<B>は450円です。
  - user: 高い方【=<B>】を二通
- names: {A: &plans [学割プラン, ファミリープラン, 年間パスポート, 回数券, 月額コース, プレミアム会員, 医療保険, 火災保険], B: *plans, C: *plans}
  turns:
  - user: プランを変えたい
  - bot: <A>、<B>、<C>からお選びいただけます。
  - user: ひとつめ【=<A>】でお願いします
- names: {A: *plans, B: *plans}
  turns:
  - user: プランを変えたい
  - bot: 「<A>」と「<B>」をご用意しております。
  - user: あとの方【=<B>】について詳しく
- names: {A: *plans, B: *plans}
  turns:
  - user: どれがお得？
  - bot: <A>と<B>がございます。
  - user: <A>はもう入ってます
  - bot: 承知しました。
  - user: もう一つの方【=<B>】を教えて
- names: {A: &foods [醤油ラーメン, マルゲリータ, 唐揚げ定食, カフェラテ, チーズケーキ, 天ぷらうどん, ハンバーグ弁当], B: *foods, C: *foods}
  turns:
  - user: ランチは何がある？
  - bot: 本日は<A>、<B>、<C>がございます。
  - user: 二番目のやつ【=<B>】ひとつ
- names: {A: *foods, B: *foods}
  turns:
  - user: ランチは何がある？
  - bot: <A>または<B>をお選びいただけます。
  - user: じゃあ1個目【=<A>】
- names: {A: *foods, B: *foods}
  turns:
  - user: ランチは何がある？
  - bot: <A>と<B>がございます。
  - user: 全部でいくらになりますか
- names: {A: &works [『星を継ぐ人』, 『海辺の約束』, 「夜明けの図書室」, 『ラスト・トレイン』, 「猫と暮らせば」, 『青の時代へ』], B: *works}
  turns:
  - user: 何か面白いのない？
  - bot: <A>や<B>がおすすめです。
  - user: 二つ目【=<B>】ってどんな話？
- names: {A: *works, B: *works}
  turns:
  - user: 何か面白いのない？
  - bot: <A>はミステリーで、<B>は恋愛ものです。
  - user: 先に言ったほう【=<A>】を見てみる
- names: {A: &places [中央図書館, 市民プール, 北口支店, みどり病院, 東部体育館, 科学館, 駅前クリニック], B: *places, C: *places}
  turns:
  - user: 近くの施設を教えて
  - bot: <A>、<B>、<C>が見つかりました。
  - user: "1件目【=<A>】の住所は？"
  - bot: 本町二丁目です。
  - user: "3件目【=<C>】は？"
- turns:
  - user: 支払い方法は？
  - bot: クレジットカード、銀行振込、代金引換がご利用いただけます。
  - user: 最後のやつ【=代金引換】で
- turns:
  - user: 受け取り方を選びたい
  - bot: 店舗での受け取りにしますか？それとも自宅への配送にしますか？
  - user: 後者【=自宅への配送】でお願いします
- turns:
  - user: 席を取りたい
  - bot: 窓側の席と通路側の席、どちらがよろしいですか？
  - user: 窓の方【=窓側の席】で
- turns:
  - user: 席を取りたい
  - bot: 前方の指定席と後方の自由席がございます。
  - user: 自由の方【=後方の自由席】がいい
- turns:
  - user: 予約したい
  - bot: "10時、14時、16時が空いております。"
  - user: 真ん中【=14時】でお願いします
- turns:
  - user: 予約したい
  - bot: 月曜日と木曜日でしたらどちらがよろしいですか。
  - user: 前者【=月曜日】で
- turns:
  - user: 駅からの行き方は？
  - bot: バスと地下鉄がございます。
  - user: "2番出口はどこですか"
- turns:
  - user: 駅からの行き方は？
  - bot: バスと地下鉄がございます。
  - user: 年配の方でも乗れますか
- turns:
  - user: 診察を受けたい
  - bot: 内科と外科がございます。
  - user: 初めての方は何が要りますか
- turns:
  - user: 診察を受けたい
  - bot: 内科と外科がございます。
  - user: "3日前から熱があります"
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: 何が売れてますか
  - bot: 静かな<A>、軽量の<B>、大容量の<C>がございます。
  - user: 静かなやつ【=<A>】はいくら？
  - bot: "6,400円です。"
  - user: 軽いほう【=<B>】は？
  - bot: "5,200円です。"
  - user: じゃあ大容量の【=<C>】にします
- names: {A: *goods, B: *goods, C: *goods}
  turns:
  - user: 種類を教えて
  - bot: 業務用の<A>、家庭用の<B>、旅行用の<C>です。
  - user: 家庭用の【=<B>】を見せて
  - bot: こちらの写真をご覧ください。
  - user: 旅行用のやつ【=<C>】も気になる
- names: {A: *plans, B: *plans, C: *plans}
  turns:
  - user: どんなのがありますか
  - bot: 学生向けの<A>、法人向けの<B>、シニア向けの<C>からお選びいただけます。
  - user: 学生向けの【=<A>】は？
  - bot: 月額800円です。
  - user: シニア向けのほう【=<C>】はどうですか
- names: {A: *plans, B: *plans}
  turns:
  - user: 違いを教えて
  - bot: 手軽な<A>と、本格的な<B>のどちらになさいますか？
  - user: 本格的なほう【=<B>】でお願いします
- turns:
  - user: 傘はありますか
  - bot: 赤い傘、青い傘、黒い傘がございます。
  - user: 青いの【=青い傘】をください
  - bot: 承りました。
  - user: 黒いやつ【=黒い傘】も
- turns:
  - user: 席を取りたい
  - bot: 窓側の席と通路側の席のどちらがよろしいですか？
  - user: 通路側の【=通路側の席】で
- turns:
  - user: 昼の献立は
  - bot: 焼き魚の定食、唐揚げの定食、野菜炒めの定食がございます。
  - user: 唐揚げの【=唐揚げの定食】
- turns:
  - user: 講座を受けたい
  - bot: 朝の講座、夜の講座、週末の講座がございます。
  - user: 週末の【=週末の講座】がいいです
  - bot: 空きがございます。
  - user: 夜のほう【=夜の講座】も空いてますか
