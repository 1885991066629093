"""Spaced practice on the lessons' quiz questions and homework tasks, in a notebook or a browser.

`schedule` says when a card comes back, and `cards` deals and marks them. The site uses those two;
`notebook` shows a round in Jupyter, and `history` keeps its answers in a file.
"""
