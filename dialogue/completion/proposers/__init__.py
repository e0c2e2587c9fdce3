"""Each module proposes completions of some kinds. A proposal may be wrong, since the judge weighs it next."""
