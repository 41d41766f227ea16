"""The networks, their vocabularies and the folder that stores them."""
