"""The code that lessons 07–10 teach, in their notation. `arshin.engine` has the fast forms.

These are the exercises' own solutions, so they use numpy alone and do not check their inputs.

    M      the number of players (features)      S    a coalition, as a set
    s      a coalition's size                    z    a coalition, as a mask of 0s and 1s
    v      the game: what a coalition earns      x    the row to explain
    base   φ₀, what the empty coalition earns    phi  φ₁ … φ_M, the players' shares
"""
