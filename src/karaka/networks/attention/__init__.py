"""An LSTM encoder and decoder with additive attention, for 5W1H. See docs/attention.md."""
