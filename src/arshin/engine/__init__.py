"""The fast forms of what `arshin.shapley` teaches, with checks on their input."""
