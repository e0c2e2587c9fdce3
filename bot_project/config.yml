recipe: default.v1
assistant_id: gyokan-shop
language: ja

importers:
  - name: rasa_components.KnowledgeImporter

pipeline:
  - name: rasa_components.ZeroAnaphoraCompleter
    inferred_entities: [item]
  - name: rasa_components.JapaneseTokenizer
  - name: RegexFeaturizer
    use_word_boundaries: false
  - name: CountVectorsFeaturizer
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 1
    max_ngram: 3
  - name: DIETClassifier
    entity_recognition: false
    number_of_transformer_layers: 0
    constrain_similarities: true
    epochs: 40
    random_seed: 1
  - name: rasa_components.JapaneseLookupExtractor
  - name: RegexEntityExtractor
    use_lookup_tables: false
    use_word_boundaries: false
  - name: FallbackClassifier
    threshold: 0.5
  - name: rasa_components.CompletionRestorer

policies:
  - name: RulePolicy
  - name: rasa_components.KnowledgePolicy
    intents: [chitchat, ask_price, ask_stock, ask_warranty, ask_delivery, affirm, deny, nlu_fallback]
    # Prices, stock, warranties and delivery times are answered from this table. Its products are invented.
    tables:
      - path: products.csv
        aliases: {お届け日数: [納期, 配送, いつ届く]}
    # For the full data, change these two to the paths that `gyokan fetch` prints.
    facts: starter
    dialogues: starter
