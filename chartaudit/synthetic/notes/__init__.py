"""The written part of a chart, assembled once its rows and passages are all there."""
