"""The ranking methods and their voters. The arithmetic is in sql/ranking."""
