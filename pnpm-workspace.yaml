packages:
  - packages/*
  - examples/*
  - internal
  - scripts
  - test

allowBuilds:
  "@mongodb-js/zstd": false
  esbuild: false
  node-liblzma: false

permissions:
  ai:
    skills: false
