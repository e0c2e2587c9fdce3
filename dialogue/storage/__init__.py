"""Reading users' files, caching slow builds, and opening ONNX files."""
