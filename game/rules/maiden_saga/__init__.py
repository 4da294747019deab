"""The Maiden Saga: bands of up to five, who pool their points and throw six dice."""
