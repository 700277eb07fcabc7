"""Turns results into text for people and programs. Nothing here decides a verdict."""
