<?xml version="1.0" encoding="UTF-8"?>
<collection>
  <source>spacy-acromine demo: model-written and model-labelled</source>
  <date/>
  <key/>
  <document>
    <id>gold-01</id>
    <passage>
      <offset>0</offset>
      <text>Patients with chronic kidney disease (CKD) were seen twice a year. Their glomerular filtration rate (GFR) fell slowly (p = 0.02), and CKD rarely needed dialysis.</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="38" length="3"/><text>CKD</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="101" length="3"/><text>GFR</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="14" length="22"/><text>chronic kidney disease</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="73" length="26"/><text>glomerular filtration rate</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-02</id>
    <passage>
      <offset>0</offset>
      <text>We gave oral thyroxine (T4) to 40 women. Doses of T4 were adjusted every six weeks (Table 2).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="24" length="2"/><text>T4</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="13" length="9"/><text>thyroxine</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-03</id>
    <passage>
      <offset>0</offset>
      <text>The hazard ratio (HR) for a second myocardial infarction (MI) was 0.7 (95% CI 0.5 to 0.9).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="18" length="2"/><text>HR</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="58" length="2"/><text>MI</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="4" length="12"/><text>hazard ratio</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="35" length="21"/><text>myocardial infarction</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-04</id>
    <passage>
      <offset>0</offset>
      <text>Lesions were measured by MRI (magnetic resonance imaging) and by positron emission tomography (PET; n = 24).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="25" length="3"/><text>MRI</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="95" length="3"/><text>PET</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="30" length="26"/><text>magnetic resonance imaging</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="65" length="28"/><text>positron emission tomography</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-05</id>
    <passage>
      <offset>0</offset>
      <text>Stress in the endoplasmic reticulum [ER] switched on activating transcription factor 6 (ATF6) in both cell lines (HeLa and HepG2).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="37" length="2"/><text>ER</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="88" length="4"/><text>ATF6</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="14" length="21"/><text>endoplasmic reticulum</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="53" length="33"/><text>activating transcription factor 6</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-06</id>
    <passage>
      <offset>0</offset>
      <text>Three randomised controlled trials (RCTs) reported health-related quality of life (HRQoL). One RCT was stopped early.</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="36" length="4"/><text>RCTs</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="83" length="5"/><text>HRQoL</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="6" length="28"/><text>randomised controlled trials</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="51" length="30"/><text>health-related quality of life</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-07</id>
    <passage>
      <offset>0</offset>
      <text>Cells were treated with lipopolysaccharide (LPS), and interleukin 6 (IL-6) was measured with a commercial kit (Berlin, Germany).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="44" length="3"/><text>LPS</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="69" length="4"/><text>IL-6</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="24" length="18"/><text>lipopolysaccharide</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="54" length="13"/><text>interleukin 6</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-08</id>
    <passage>
      <offset>0</offset>
      <text>Children with attention deficit hyperactivity disorder (ADHD) slept less than controls (7.9 versus 8.6 hours).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="56" length="4"/><text>ADHD</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="14" length="40"/><text>attention deficit hyperactivity disorder</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-09</id>
    <passage>
      <offset>0</offset>
      <text>Blood levels of lead (Pb) were related to systolic blood pressure (SBP) in men (but not in women).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="22" length="2"/><text>Pb</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="67" length="3"/><text>SBP</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="16" length="4"/><text>lead</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="42" length="23"/><text>systolic blood pressure</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
  <document>
    <id>gold-10</id>
    <passage>
      <offset>0</offset>
      <text>Samples were separated by high-performance liquid chromatography (HPLC) before mass spectrometry (MS).</text>
      <annotation id="SF0"><infon key="ABBR">ShortForm</infon><location offset="66" length="4"/><text>HPLC</text></annotation>
      <annotation id="SF1"><infon key="ABBR">ShortForm</infon><location offset="98" length="2"/><text>MS</text></annotation>
      <annotation id="LF0"><infon key="ABBR">LongForm</infon><location offset="26" length="38"/><text>high-performance liquid chromatography</text></annotation>
      <annotation id="LF1"><infon key="ABBR">LongForm</infon><location offset="79" length="17"/><text>mass spectrometry</text></annotation>
      <relation id="R0"><node refid="LF0" role="LongForm"/><node refid="SF0" role="ShortForm"/></relation>
      <relation id="R1"><node refid="LF1" role="LongForm"/><node refid="SF1" role="ShortForm"/></relation>
    </passage>
  </document>
</collection>
