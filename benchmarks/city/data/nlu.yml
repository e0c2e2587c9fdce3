# Model-written.
version: "3.1"

nlu:
  - intent: greet
    examples: |
      - こんにちは
      - おはようございます
      - こんばんは
      - はじめまして
      - すみません
      - ちょっと聞きたいんですが
      - もしもし
  - intent: thanks
    examples: |
      - ありがとう
      - ありがとうございます
      - 助かりました
      - どうもありがとう
      - わかりました、ありがとう
      - よくわかりました
      - 了解です
  - intent: goodbye
    examples: |
      - さようなら
      - 以上です
      - 終わります
      - またね
      - 失礼します
      - もう大丈夫です
  - intent: affirm
    examples: |
      - はい
      - うん
      - そうです
      - お願いします
      - はい、お願いします
      - それでいいです
      - OK
  - intent: deny
    examples: |
      - いいえ
      - いえ、結構です
      - やめておきます
      - いりません
      - 違います
      - やっぱりやめます
      - 今回は申し込みません
      - 必要ないです
  - intent: human
    examples: |
      - 職員と話したい
      - 担当者につないでください
      - 人に代わって
      - オペレーターをお願いします
      - 電話で相談したいです
      - 担当の人に聞きたい
  - intent: chitchat
    examples: |
      - 今日は暑いですね
      - 元気ですか
      - あなたは誰ですか
      - お腹がすいた
      - 好きな食べ物は何？
      - 雨が降ってきた
      - ロボットなの？
      - 暇だなあ
      - 最近忙しくて疲れた
  - intent: inform
    examples: |
      - [住民票](certificate)
      - [戸籍謄本](certificate)です
      - [印鑑証明](certificate)のほうです
      - [課税証明書](certificate)で
      - [ソファ](waste)です
      - [自転車](waste)
      - [布団](waste)でお願いします
      - [タンス](waste)を1つ
      - [ベッド](waste)です
      - [火曜日](day)
      - [木曜日](day)でお願いします
      - [土曜日](day)がいいです
      - [来週の火曜日](day)で
      - [図書館](facility)
      - [体育館](facility)です
      - [プール](facility)のほう
  - intent: list_certificates
    examples: |
      - どんな証明書がありますか
      - 証明書の種類を教えて
      - 証明書がほしい
      - 発行できる証明書の一覧
      - 証明書について知りたい
      - 証明書を取りたいです
  - intent: certificate_how
    examples: |
      - [住民票](certificate)を取りたい
      - [住民票の写し](certificate)はどこでもらえますか
      - [印鑑証明](certificate)の取り方を教えて
      - [戸籍謄本](certificate)がほしいです
      - [課税証明書](certificate)を発行してほしい
      - [所得証明](certificate)はどこで取れますか
      - [印鑑登録証明書](certificate)を申請したい
      - [戸籍](certificate)を取るにはどうすればいいですか
      - [住民票](certificate)が必要になりました
      - [印鑑証明書](certificate)の発行窓口はどこ
      - [戸籍謄本](certificate)の請求方法
  - intent: certificate_fee
    examples: |
      - [住民票](certificate)はいくらですか
      - [住民票の写し](certificate)の手数料を教えて
      - [印鑑証明](certificate)の料金は？
      - [戸籍謄本](certificate)は1通いくら
      - [課税証明書](certificate)の発行にお金はかかりますか
      - [所得証明書](certificate)の手数料
      - [戸籍](certificate)を取る費用はどのくらい
      - [印鑑登録証明書](certificate)は何円ですか
      - 証明書の手数料はいくらですか
  - intent: certificate_documents
    examples: |
      - [住民票](certificate)を取るのに何が必要ですか
      - [印鑑証明](certificate)の持ち物を教えて
      - [戸籍謄本](certificate)の請求に必要なもの
      - [課税証明書](certificate)には何を持っていけばいい？
      - [住民票の写し](certificate)に身分証はいりますか
      - [所得証明](certificate)の必要書類は
      - [印鑑証明書](certificate)を取るときハンコは必要ですか
      - [戸籍](certificate)の申請に本人確認書類は必要？
  - intent: certificate_proxy
    examples: |
      - [住民票](certificate)は代理人でも取れますか
      - [戸籍謄本](certificate)を家族が代わりに請求できますか
      - [印鑑証明](certificate)は本人以外でも取れる？
      - [課税証明書](certificate)に委任状はいりますか
      - 夫の[住民票](certificate)を代わりに取りたい
      - 代理で[所得証明](certificate)をもらえますか
      - 親の[戸籍](certificate)を代理で取りたい
  - intent: certificate_store
    examples: |
      - [住民票](certificate)はコンビニで取れますか
      - [印鑑証明](certificate)をコンビニで発行したい
      - [戸籍謄本](certificate)のコンビニ交付はできますか
      - コンビニで[課税証明書](certificate)は出せる？
      - コンビニ交付は何時までですか
      - [住民票の写し](certificate)をコンビニのコピー機で取りたい
  - intent: certificate_mail
    examples: |
      - 証明書を郵送で請求したい
      - 郵送請求のやり方を教えて
      - 郵便で証明書を取り寄せられますか
      - 遠方なので郵送してほしい
      - 証明書は郵送でも取れますか
      - 郵送での請求方法は
  - intent: list_facilities
    examples: |
      - どんな施設がありますか
      - 市の施設を教えて
      - 公共施設の一覧
      - 利用できる施設は？
      - 施設について知りたい
  - intent: facility_hours
    examples: |
      - [図書館](facility)は何時まで開いていますか
      - [体育館](facility)の開館時間を教えて
      - [市民プール](facility)は何時からですか
      - [公民館](facility)の休館日はいつ
      - [中央図書館](facility)は日曜日もやっていますか
      - [プール](facility)の営業時間
      - [総合体育館](facility)の休みはいつですか
      - [図書館](facility)は今日開いてる？
  - intent: facility_access
    examples: |
      - [図書館](facility)はどこにありますか
      - [総合体育館](facility)への行き方を教えて
      - [市民プール](facility)の場所は
      - [公民館](facility)の最寄り駅はどこ
      - [中央図書館](facility)までバスで行けますか
      - [体育館](facility)のアクセス
      - [プール](facility)の住所を知りたい
  - intent: facility_parking
    examples: |
      - [図書館](facility)に駐車場はありますか
      - [体育館](facility)の駐車場は無料ですか
      - [市民プール](facility)に車で行けますか
      - [公民館](facility)に車を停められる？
      - [総合体育館](facility)の駐車料金はいくら
      - [中央図書館](facility)の駐車場について
  - intent: facility_book
    examples: |
      - [体育館](facility)を予約したい
      - [公民館](facility)を借りたいです
      - [総合体育館](facility)の予約をお願いします
      - [市民プール](facility)の利用を申し込みたい
      - [図書館](facility)の学習室を予約できますか
      - [公民館](facility)の会議室を使いたい
      - [プール](facility)を予約します
  - intent: facility_cancel
    examples: |
      - [体育館](facility)の予約をキャンセルしたい
      - [公民館](facility)の予約を取り消してください
      - [市民プール](facility)の予約をやめたい
      - [総合体育館](facility)をキャンセルします
      - [図書館](facility)の予約の取り消しをお願いします
      - 施設の予約をキャンセルできますか
  - intent: waste_sort
    examples: |
      - [ソファ](waste)の捨て方を教えて
      - [自転車](waste)は何ごみですか
      - [布団](waste)を捨てたい
      - [タンス](waste)を処分したいです
      - [電子レンジ](waste)はどうやって捨てるの
      - [カーペット](waste)の分別を知りたい
      - [机](waste)は燃えるごみに出せますか
      - 古い[ベッド](waste)の出し方
      - [本棚](waste)は粗大ごみですか
      - [椅子](waste)を捨てるには
  - intent: waste_fee
    examples: |
      - [ソファ](waste)を捨てるのはいくらですか
      - [自転車](waste)の処分費用を教えて
      - [布団](waste)の処理手数料は
      - [タンス](waste)の回収にお金はかかりますか
      - 粗大ごみの料金はいくら
      - [ベッド](waste)の処分はいくらかかる？
      - [机](waste)の収集料金
      - [ストーブ](waste)を捨てるのは有料ですか
  - intent: waste_book
    examples: |
      - 粗大ごみの収集を申し込みたい
      - 粗大ごみを取りに来てほしい
      - 粗大ごみの回収を予約したい
      - [ソファ](waste)の収集をお願いします
      - [自転車](waste)を回収してください
      - 粗大ごみの申し込み
      - 収集の予約をお願いしたいです
      - [タンス](waste)を引き取りに来てもらえますか
  - intent: move_in
    examples: |
      - 転入届を出したい
      - みどり市に引っ越してきました
      - 転入の手続きを教えて
      - 転入届はいつまでに出せばいいですか
      - 転入に必要なものは
      - 他の市から引っ越してきたときの手続き
      - 転入届はどこに出しますか
  - intent: move_out
    examples: |
      - 転出届を出したい
      - 市外へ引っ越します
      - 転出の手続きを教えて
      - 転出届はいつから出せますか
      - 転出に必要なものは
      - 他の県に引っ越すときの手続き
      - 転出届はどこに出しますか
  - intent: faq/card_apply
    examples: |
      - マイナンバーカードを作りたい
      - マイナンバーカードの申請方法を教えて
      - マイナカードはどこで申し込めますか
      - マイナンバーカードの申請に必要なものは
      - マイナンバーカードはネットで申請できますか
  - intent: faq/card_time
    examples: |
      - マイナンバーカードはどのくらいで届きますか
      - マイナンバーカードの交付まで何日かかる
      - マイナカードはいつ受け取れますか
      - マイナンバーカードができるまでの期間
  - intent: faq/card_lost
    examples: |
      - マイナンバーカードをなくしました
      - マイナカードを落とした
      - マイナンバーカードを紛失したときは
      - マイナンバーカードが見つからない
  - intent: faq/card_fee
    examples: |
      - マイナンバーカードの手数料はいくら
      - マイナンバーカードの再発行にお金はかかりますか
      - マイナカードは無料ですか
      - マイナンバーカードを作る費用
  - intent: faq/passport_apply
    examples: |
      - パスポートを作りたい
      - パスポートの申請方法を教えて
      - パスポートはどこで申し込めますか
      - パスポートの申請に必要なものは
      - パスポートを更新したい
  - intent: faq/passport_time
    examples: |
      - パスポートはどのくらいでできますか
      - パスポートの交付まで何日かかる
      - パスポートはいつ受け取れますか
      - パスポートができるまでの期間
  - intent: faq/passport_lost
    examples: |
      - パスポートをなくしました
      - パスポートを落とした
      - パスポートを紛失したときは
      - パスポートが見つからない
  - intent: faq/passport_fee
    examples: |
      - パスポートの手数料はいくら
      - パスポートの更新にお金はかかりますか
      - パスポートの料金を教えて
      - パスポートを作る費用
  - intent: faq/allowance_apply
    examples: |
      - 児童手当を申請したい
      - 児童手当の手続きを教えて
      - 児童手当の申請に必要なものは
      - 子どもが生まれたので児童手当をもらいたい
      - 児童手当はどこで申し込めますか
  - intent: faq/allowance_amount
    examples: |
      - 児童手当はいくらもらえますか
      - 児童手当の金額を教えて
      - 児童手当は月にいくら
      - 児童手当の支給額
  - intent: faq/allowance_date
    examples: |
      - 児童手当はいつ振り込まれますか
      - 児童手当の支給日を教えて
      - 児童手当はいつもらえる
      - 児童手当の振込日
  - intent: faq/nursery_apply
    examples: |
      - 保育園に申し込みたい
      - 保育園の入園手続きを教えて
      - 子どもを保育園に入れたい
      - 保育園の申し込みに必要な書類は
      - 保育所はどこで申請しますか
  - intent: faq/nursery_fee
    examples: |
      - 保育園の料金はいくらですか
      - 保育料を教えて
      - 保育園は無料ですか
      - 保育園の費用はどのくらいかかる
  - intent: faq/nursery_deadline
    examples: |
      - 保育園の申し込みはいつまでですか
      - 保育園の締め切りを教えて
      - 保育園の申請期限
      - 4月入園の締め切りはいつ
  - intent: faq/insurance_join
    examples: |
      - 国民健康保険に入りたい
      - 国保の加入手続きを教えて
      - 会社を辞めたので国保に切り替えたい
      - 国民健康保険の加入に必要なものは
  - intent: faq/insurance_leave
    examples: |
      - 国民健康保険をやめたい
      - 国保の脱退手続きを教えて
      - 就職したので国保を抜けたい
      - 国民健康保険の脱退に必要なものは
  - intent: faq/insurance_pay
    examples: |
      - 国民健康保険の支払い方法を教えて
      - 国保の保険料はコンビニで払えますか
      - 国民健康保険を口座振替にしたい
      - 国保はどこで払えますか
  - intent: faq/tax_pay
    examples: |
      - 住民税の支払い方法を教えて
      - 住民税はコンビニで払えますか
      - 住民税をクレジットカードで払いたい
      - 住民税はどこで払えますか
  - intent: faq/tax_deadline
    examples: |
      - 住民税はいつまでに払えばいいですか
      - 住民税の納期限を教えて
      - 住民税の支払い期限
      - 住民税の期限を過ぎてしまった
  - intent: faq/checkup_apply
    examples: |
      - 健康診断を受けたい
      - 健康診断の申し込み方法を教えて
      - 健診を予約したい
      - 健康診断はどこで受けられますか
  - intent: faq/checkup_fee
    examples: |
      - 健康診断はいくらですか
      - 健康診断の費用を教えて
      - 健診は無料ですか
      - 健康診断にお金はかかりますか
  - synonym: juminhyo
    examples: |
      - 住民票
      - 住民票の写し
  - synonym: inkan
    examples: |
      - 印鑑証明
      - 印鑑登録証明書
      - 印鑑証明書
  - synonym: koseki
    examples: |
      - 戸籍謄本
      - 戸籍
      - 戸籍全部事項証明書
  - synonym: kazei
    examples: |
      - 課税証明書
      - 所得証明
      - 所得証明書
  - synonym: 中央図書館
    examples: |
      - 図書館
  - synonym: 総合体育館
    examples: |
      - 体育館
  - synonym: 市民プール
    examples: |
      - プール
  - lookup: waste
    examples: |
      - ソファ
      - 自転車
      - 布団
      - タンス
      - ベッド
      - 机
      - 電子レンジ
      - カーペット
      - 本棚
      - 椅子
      - ストーブ
      - スーツケース
