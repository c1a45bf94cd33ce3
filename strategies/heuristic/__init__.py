"""The readable bot: named weights on estimates, as the styles and `classic` have them."""
