"""What a dictionary knows: forms, spellings, classes, levels and the learner's lexicon."""
