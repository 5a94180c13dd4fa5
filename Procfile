worker: blackjack run
