"""The scenarios that users write into their study."""
