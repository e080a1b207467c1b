packages:
  - packages/*
  - examples/*
  - scripts
  - test

allowBuilds:
  "@mongodb-js/zstd": false
  esbuild: false
  node-liblzma: false

permissions:
  ai:
    skills: false
