"""The frozen records that all layers share."""
