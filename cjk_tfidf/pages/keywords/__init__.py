"""The keywords page: the lists, and the sentences behind them."""
