"""How good the recaps, row texts and summaries are."""
