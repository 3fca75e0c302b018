"""Drawing. Nothing here fits a model."""
