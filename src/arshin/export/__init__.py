"""The lessons in other forms: a page, slides, Kaggle notebooks and the site."""
