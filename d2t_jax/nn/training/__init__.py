"""One trainer for every model. Nothing here needs TensorFlow."""
