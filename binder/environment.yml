# The root environment.yml without its pip section: postBuild installs the package.
name: arshin
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  # These decide the lessons' stored outputs; pyproject.toml pins the same versions.
  - numpy=2.4.6
  - scipy=1.17.1
  - pandas=3.0.6
  - scikit-learn=1.9.1
  - matplotlib-base=3.11.2
  - ipywidgets=8.1.9
  - shap=0.51.0
  - beautifulsoup4
  - click
  - ipykernel
  - jinja2
  - joblib
  - jupyter_core
  - jupyterlab
  - latex2mathml
  - nbconvert
  - nbformat
  - openpyxl
  - papermill
  - pillow
  - pygments
  - python-calamine
  - threadpoolctl
  - tqdm
  - pip
