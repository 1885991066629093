"""The course as a static site, built from the notebooks."""
