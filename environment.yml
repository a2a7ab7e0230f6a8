# The conda and Binder route. Binder reads "python=3.14" but not ">=", and brings
# its own JupyterLab, so that one is held to its major version only.
name: regression-course
channels:
  - conda-forge
dependencies:
  - python=3.14
  - jupyterlab=4
  - ipykernel
  - ipython
  - ipywidgets=8
  - nbval=0.11
  - matplotlib-base=3.11
  - seaborn-base=0.13
  - numpy=2
  - pandas=3
  - scipy=1
  - beautifulsoup4
  - filelock
  - joblib
  - lazy-loader
  - loky
  - mistune
  - psutil
  - tqdm
  - pip
  - pip:
      - -e . # also brings statsmodels, scikit-learn, python-calamine and nono-py
