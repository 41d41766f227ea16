"""T5 and GPT-2 to and from Hugging Face's folders, without PyTorch or Transformers."""
