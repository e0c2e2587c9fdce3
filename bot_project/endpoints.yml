nlg:
  type: rasa_components.KnowledgeNLG
