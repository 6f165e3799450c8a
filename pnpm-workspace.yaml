packages:
  - packages/*
  - apps/*
  - .ci
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
