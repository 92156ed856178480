import streamlit as st

st.title("Threshold")
