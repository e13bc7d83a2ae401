"""The phases of a round: the deal, picking up, the exchange and play. Each names what is due next."""
