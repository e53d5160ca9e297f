"""The models in use, each pinned to the revision that was measured. See docs/methods.md."""

BERT = "google-bert/bert-base-uncased"
MASKED = "FacebookAI/roberta-large"
CAUSAL = "HuggingFaceTB/SmolLM2-360M"
MEANING = "sentence-transformers/all-MiniLM-L6-v2"

REVISIONS = {
    BERT: "86b5e0934494bd15c9632b12f734a8a67f723594",
    MASKED: "722cf37b1afa9454edce342e7895e588b6ff1d59",
    CAUSAL: "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    MEANING: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "answerdotai/ModernBERT-large": "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13",
}
