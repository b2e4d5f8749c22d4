"""What every other package stands on: refusals, amounts, the batcher and the register of games."""
