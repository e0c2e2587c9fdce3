# Credentials for `make inspect`. Anyone who can reach the port can use the inspector.
rasa_components.InspectorChannel:
