recipe: default.v1
assistant_id: gym
language: ja

pipeline:
  - name: rasa_components.ZeroAnaphoraCompleter
  - name: rasa_components.JapaneseTokenizer
  - name: RegexFeaturizer
    use_word_boundaries: false
  - name: LexicalSyntacticFeaturizer
  - name: CountVectorsFeaturizer
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 1
    max_ngram: 4
  - name: DIETClassifier
    number_of_transformer_layers: 1
    transformer_size: 128
    constrain_similarities: true
    epochs: 60
    random_seed: 1
  - name: EntitySynonymMapper
  - name: ResponseSelector
    constrain_similarities: true
    epochs: 60
    random_seed: 1
  - name: FallbackClassifier
    threshold: 0.5
    ambiguity_threshold: 0.1
  - name: rasa_components.CompletionRestorer

policies:
  - name: RulePolicy
