"""The model-written sentences from which the recap writer learns, as frames for its briefs."""
