# conda env create --file environment.yml && conda activate clozework && clozework
name: clozework
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu  # pip's build for Linux would bring gigabytes of CUDA
  - pip
  - pip:
      - --constraint requirements.lock
      - .
