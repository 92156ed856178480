import streamlit as st

st.title("Attribute")
