"""A stand-in for a language model, which writes and translates as a test tells it to."""

from tests.checking.llm.made_up import answer, cell, says

TRUE = "The Candle shifted 420 units."


def is_of_finder(prompt):
    return prompt.startswith("You translate sentences")


def candle(units):
    return says(f"Candle shifted {units} units", cell("Units", "Candle"), units)


class Scripted:
    """Gives its texts in turn, and then repeats the last. As the finder it gives its `entries`."""

    def __init__(self, *texts, entries=()):
        self.texts, self.entries, self.written, self.read = texts, entries, [], []

    def __call__(self, prompt):
        if is_of_finder(prompt):
            self.read.append(prompt)
            return answer(*(x for x in self.entries if x["quote"] in prompt))
        self.written.append(prompt)
        return self.texts[min(len(self.written), len(self.texts)) - 1]
