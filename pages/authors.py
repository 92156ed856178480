import streamlit as st

st.title("Authors")
