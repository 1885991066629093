"""The code that lessons 07–10 teach, in their notation. `arshin.engine` has the fast forms."""
